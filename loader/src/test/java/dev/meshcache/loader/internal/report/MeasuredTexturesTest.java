package dev.meshcache.loader.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How much a report encodes. */
class MeasuredTexturesTest {
  private static final TextureSettings BC = new TextureSettings(FormatFamily.BC, 0);
  private static final TextureUse COLOR =
      new TextureUse(TextureUse.Content.COLOR, TextureUse.Alpha.UNUSED);

  private final List<TextureJob> jobs = new ArrayList<>();
  private final JobRunner encoder =
      job -> {
        jobs.add(job);
        return job.run();
      };

  @Test
  void encodesEachTextureOnceAndKeepsNoLevels() {
    MeasuredTextures textures = new MeasuredTextures(encoder);
    for (int i = 0; i < 3; i++) {
      try (EncodedTexture chain =
          textures.run(new TextureJob(ImageFiles.tga(64, 64, (x, y) -> x), COLOR, BC))) {
        assertThat(chain.levels().bytes().limit()).isEqualTo(Long.BYTES);
      }
      assertThatThrownBy(() -> textures.run(new TextureJob(ByteBuffer.allocate(30), COLOR, BC)))
          .isInstanceOf(BadImageException.class);
    }
    assertThat(jobs).hasSize(2);
  }

  @Test
  void anEstimateEncodesOnlyStripsOfOneOfManyLikeImages() {
    TextureEstimates estimates = new TextureEstimates(encoder);
    ByteBuffer file = ImageFiles.tga(1024, 1024, (x, y) -> x * y);
    for (int id = 0; id < 100; id++) {
      estimates.add(Map.of(new SourceTexture(id, ImageHeader.of(file), file.limit(), COLOR), file));
    }
    Tally.Sum plain = estimates.sum(BC, false);
    assertThat(plain.stored()).isEqualTo(100 * 699_064L);
    assertThat(jobs).isEmpty();

    assertThat(estimates.sum(BC, true).stored()).isPositive().isLessThan(plain.stored());
    estimates.sum(new TextureSettings(FormatFamily.BC, 512), true);
    assertThat(jobs)
        .extracting(job -> job.settings().family() + " " + ImageHeader.of(job.file()).height())
        .containsExactly("RGBA8 1024", "BC 256");
  }
}
