package dev.meshcache.loader.internal.report;

import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureSettings;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what images would take with a texture target, without encoding them. Thread-safe. */
public final class TextureEstimates {
  private final Map<SourceTexture, Integer> modelCounts = new HashMap<>();
  private final CompressionSample sample;

  public TextureEstimates(JobRunner encoder) {
    sample = new CompressionSample(encoder);
  }

  /** Adds one model's textures, each with its file. */
  synchronized void add(Map<SourceTexture, ByteBuffer> textures) {
    textures.forEach(
        (texture, file) -> {
          if (modelCounts.merge(texture, 1, Integer::sum) == 1
              && MeasuredImage.isDecodable(texture.header())) {
            sample.offer(texture, file);
          }
        });
  }

  /** Returns the longest side of any image that can become a texture, or 0 if none can. */
  public synchronized int longestSide() {
    return modelCounts.keySet().stream()
        .map(SourceTexture::header)
        .filter(MeasuredImage::isDecodable)
        .mapToInt(header -> Math.max(header.width(), header.height()))
        .max()
        .orElse(0);
  }

  /** Returns the sum of all images, or null if it needs a sample and none can be encoded. */
  public synchronized Tally.@Nullable Sum sum(TextureSettings settings, boolean compressed) {
    if (compressed && !sample.canTell(settings.family())) {
      return null;
    }
    Tally.Sum sum = Tally.Sum.NONE;
    for (Map.Entry<SourceTexture, Integer> entry : modelCounts.entrySet()) {
      SourceTexture texture = entry.getKey();
      long models = entry.getValue();
      long stored = texture.fileBytes();
      long decoded = stored;
      long gpu = 0;
      if (MeasuredImage.isDecodable(texture.header())) {
        gpu = texture.levelBytes(settings);
        decoded = gpu;
        stored = compressed ? Math.round(gpu * sample.ratio(texture, settings.family())) : gpu;
      }
      sum = sum.plus(new Tally.Sum(stored, stored * (models - 1), decoded * models, gpu));
    }
    return sum;
  }
}
