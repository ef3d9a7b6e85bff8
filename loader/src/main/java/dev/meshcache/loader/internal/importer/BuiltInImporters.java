package dev.meshcache.loader.internal.importer;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The built-in importers of one cache, by extension: lower case, without the dot. A hit needs only
 * their versions, and loads no other class of theirs.
 */
public final class BuiltInImporters implements AutoCloseable {
  private static final String GLTF = "gltf/1";

  private final @Nullable Duration isolation;
  private final Set<String> unchecked;
  private @Nullable FormatReaders readers;
  private boolean closed;

  public BuiltInImporters(@Nullable Duration isolation) {
    this(isolation, Set.of());
  }

  /**
   * Takes the time limit of imports in a child JVM, or null to run them in this one, and the
   * further formats to read.
   *
   * @throws IllegalArgumentException if the time limit is not positive
   */
  public BuiltInImporters(@Nullable Duration isolation, Set<String> unchecked) {
    if (isolation != null && (isolation.isNegative() || isolation.isZero())) {
      throw new IllegalArgumentException("the time limit must be positive, not " + isolation);
    }
    this.isolation = isolation;
    this.unchecked = unchecked;
  }

  /** Returns the importer's version, or null if there is none. It changes with the output. */
  public @Nullable String version(String extension) {
    return switch (extension) {
      case "glb", "gltf", "vrm" -> GLTF;
      case "obj", "fbx", "dae", "ply", "stl", "3ds", "off", "3mf" -> "formats/3";
      default -> unchecked.contains(extension) ? "unchecked/1" : null;
    };
  }

  /** Says that a file is about to be read by the importer of this version. */
  public void prepare(@Nullable String version) {
    if (isolation == null && GLTF.equals(version)) {
      GltfWarmUp.startOnce();
    }
  }

  /** Reads a file whose extension has a {@link #version}. */
  public ModelData read(String extension, SourceFiles source) throws IOException {
    return readers().read(extension, source);
  }

  /** Runs a texture job, where imports run. */
  public EncodedTexture encode(TextureJob job) {
    return readers().encode(job);
  }

  /** Ends the child JVMs. Imports that they are running fail, and so do later ones. */
  @Override
  public synchronized void close() {
    closed = true;
    if (readers != null) {
      readers.close();
    }
  }

  private synchronized FormatReaders readers() {
    if (readers == null) {
      readers = new FormatReaders(isolation, unchecked);
      if (closed) {
        readers.close();
      }
    }
    return readers;
  }
}
