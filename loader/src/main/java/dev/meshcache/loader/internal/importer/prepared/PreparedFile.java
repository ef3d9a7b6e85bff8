package dev.meshcache.loader.internal.importer.prepared;

import java.nio.ByteBuffer;
import java.util.Map;

/**
 * A model's file as Assimp is to see it.
 *
 * @param format the format's name in messages, which is the one that the user knows the file by
 * @param stem the name that Assimp sees, without its extension
 * @param extension chooses Assimp's reader
 * @param sideFiles what stands in for files that it refers to, by names that start with {@link
 *     #STEM}
 */
public record PreparedFile(
    String format,
    String stem,
    String extension,
    ByteBuffer bytes,
    Map<String, ByteBuffer> sideFiles) {
  /**
   * Starts the name of every file that we have written again. No such name is looked for on disk.
   */
  public static final String STEM = "meshcache-input";

  public PreparedFile(
      String format, String extension, ByteBuffer bytes, Map<String, ByteBuffer> sideFiles) {
    this(format, STEM, extension, bytes, sideFiles);
  }

  public PreparedFile(String format, String extension, ByteBuffer bytes) {
    this(format, extension, bytes, Map.of());
  }

  public String name() {
    return stem + "." + extension;
  }
}
