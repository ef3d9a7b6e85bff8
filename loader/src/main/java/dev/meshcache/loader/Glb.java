package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.export.GlbWriter;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureJob;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Exports a model as binary glTF 2.0, which any viewer opens. */
public final class Glb {
  private Glb() {}

  /**
   * Writes a model as one self-contained file, and returns a line for each thing that glTF could
   * not hold as it was, such as a missing texture: usually none. An image's pixels become a PNG of
   * level 0, and so does a file of a type that glTF lacks, such as TGA; they are decoded in this
   * JVM. An existing file is replaced in one step, or left as it was; missing folders are made.
   * Reads all of the model without copying it to the heap, and waits for the disk: not for a frame
   * thread.
   *
   * @throws UncheckedIOException if the file cannot be written, or would pass GLB's 4 GiB
   */
  public static List<String> write(Model model, Path file) {
    return write(model, file, TextureJob::run);
  }

  /**
   * Writes a model as {@link #write(Model, Path)} does, but decodes image files where the cache
   * does: in a child JVM if it isolates imports. Use this for models that you do not trust.
   *
   * @throws IllegalStateException if the cache is closed
   */
  public static List<String> write(Model model, Path file, ModelCache cache) {
    return write(model, file, cache.components().textureRunner());
  }

  private static List<String> write(Model model, Path file, JobRunner decoder) {
    try {
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      Path folder = requireNonNull(file.toAbsolutePath().getParent());
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      return replace(model, file, folder, decoder);
    } catch (IOException e) {
      throw new UncheckedIOException(file + ": cannot be written: " + e, e);
    }
  }

  private static List<String> replace(Model model, Path file, Path folder, JobRunner decoder)
      throws IOException {
    // Files.createTempFile would leave the result readable by its owner alone.
    Path draft =
        folder.resolve(".glb-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    try {
      List<String> changes;
      try (FileChannel channel =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        changes = GlbWriter.write(model, decoder, channel);
        channel.force(true);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      return changes;
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
