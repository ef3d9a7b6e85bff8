package dev.meshcache.benchmarks.parsers;

import dev.meshcache.Verification;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Turns model files into buffers that a renderer could upload. Only those whose name ends in {@code
 * -stb} decode images.
 */
public interface Parser {
  /**
   * Returns the named parser. No class of another parser is loaded.
   *
   * @param root the folder of the models
   * @param prepared the cache's directory, or the folder of the {@code .j3o} files
   */
  static Parser of(String name, Path root, Path prepared) {
    return switch (name) {
      case "meshcache", "meshcache-chronicle" ->
          new CacheParser(root, prepared, Verification.CHECKSUMS, false, null);
      case "meshcache-headers" ->
          new CacheParser(root, prepared, Verification.HEADERS, false, null);
      case "meshcache-decoded" ->
          new CacheParser(root, prepared, Verification.CHECKSUMS, true, null);
      case "meshcache-bc" -> new CacheParser(root, prepared, Verification.CHECKSUMS, false, "BC");
      case "meshcache-bc7" -> new CacheParser(root, prepared, Verification.CHECKSUMS, false, "BC7");
      case "assimp-stb" -> new StbParser(root, new AssimpParser(root));
      case "jgltf-stb" -> new StbParser(root, new JgltfParser(root));
      case "assimp" -> new AssimpParser(root);
      case "jgltf" -> new JgltfParser(root);
      case "jme" -> new JmeParser(root, null);
      case "j3o" -> new JmeParser(root, prepared);
      default -> throw new IllegalArgumentException("there is no parser named " + name);
    };
  }

  /** Reads the file with this path below the root, which has {@code /} on every system. */
  Object read(String file) throws Exception;

  /** Adds the triangles of something that {@link #read} returned. */
  void collect(Object model, Triangles triangles);

  /** Gives the decoder each image of something that {@link #read} returned from this file. */
  default void findImages(Object model, Path file, StbParser decoder) throws IOException {}

  /** Frees what was read. The next read starts from the files again. */
  default void release() {}

  default Object[] readAll(String[] files) throws Exception {
    Object[] models = new Object[files.length];
    for (int i = 0; i < files.length; i++) {
      models[i] = read(files[i]);
    }
    return models;
  }
}
