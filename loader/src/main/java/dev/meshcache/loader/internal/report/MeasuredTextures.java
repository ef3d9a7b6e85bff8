package dev.meshcache.loader.internal.report;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.PixelFormat;
import dev.meshcache.Pixels;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Encodes each texture of a report once, and keeps only its sizes. The texture stage gets two
 * texels that hold the texture's ID in the place of the levels, so that a model can be processed
 * any number of times, and memory does not grow with the textures. All jobs must have the same
 * settings. Thread-safe.
 */
final class MeasuredTextures implements JobRunner {
  private record Measured(Contents plain, Contents compressed, List<String> warnings) {}

  private final JobRunner encoder;
  private final Map<Long, Measured> measured = new ConcurrentHashMap<>();
  private final Map<Long, RuntimeException> failed = new ConcurrentHashMap<>();

  MeasuredTextures(JobRunner encoder) {
    this.encoder = encoder;
  }

  @Override
  public EncodedTexture run(TextureJob job) {
    long id = SourceTexture.id(ContentHash.of(job.file(), 0, job.file().limit()), job.use());
    RuntimeException failure = failed.get(id);
    if (failure != null) {
      throw failure;
    }
    // The stage never runs two equal jobs at once.
    Measured texture = measured.get(id);
    if (texture == null) {
      texture = measure(id, job);
      measured.put(id, texture);
    }
    NativeBytes texels = NativeBytes.filled(Long.BYTES, memory -> memory.buffer().putLong(0, id));
    return new EncodedTexture(
        new TextureStore.Levels(
            PixelFormat.RGBA8, false, 2, 1, 1, texture.warnings(), texels.buffer()),
        texels);
  }

  /** Returns the contents that a model would have with its true textures. */
  Contents contentsOf(Model model, boolean compressed) {
    if (model.images().stream().allMatch(image -> image.pixels() == null)) {
      return Contents.of(model);
    }
    List<RecordInfo> records = new ArrayList<>(ModelAccess.records(model));
    records.removeIf(Contents::isImage);
    Set<RecordInfo> imageRecords = new LinkedHashSet<>();
    List<MeasuredImage> images = new ArrayList<>();
    for (Image image : model.images()) {
      String name = MeasuredImage.nameOf(image, images.size());
      Pixels pixels = image.pixels();
      if (pixels == null) {
        int size = image.byteSize();
        imageRecords.add(new RecordInfo(RecordInfo.IMAGE, image.contentId(), size, size));
        images.add(MeasuredImage.of(name, image));
      } else {
        Measured texture = requireNonNull(measured.get(pixels.level(0).getLong(0)));
        imageRecords.addAll((compressed ? texture.compressed() : texture.plain()).records());
        images.add(texture.plain().images().get(0).named(name));
      }
    }
    records.addAll(imageRecords);
    return new Contents(records, images);
  }

  private Measured measure(long id, TextureJob job) {
    try (EncodedTexture chain = encoder.run(job)) {
      TextureStore.Levels levels = chain.levels();
      return new Measured(
          Contents.ofTexture(id, levels, false),
          Contents.ofTexture(id, levels, true),
          levels.warnings());
    } catch (BadImageException | StoppedException e) {
      failed.put(id, e);
      throw e;
    }
  }
}
