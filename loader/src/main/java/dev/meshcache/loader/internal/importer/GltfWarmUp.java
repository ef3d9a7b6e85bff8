package dev.meshcache.loader.internal.importer;

import dev.meshcache.Model;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/**
 * Imports a triangle on another core, once in a JVM. That loads the JSON parser, the glTF reader
 * and the encoder while the first real import is still starting SHA-256 and reading its file.
 */
final class GltfWarmUp implements Runnable, SourceFiles {
  private static final String TRIANGLE =
      """
      {"asset": {"version": "2.0"},
       "scenes": [{"nodes": [0]}],
       "nodes": [{"mesh": 0}],
       "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0.5}}],
       "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
       "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                     {"bufferView": 0, "componentType": 5123, "count": 3, "type": "SCALAR"}],
       "bufferViews": [{"buffer": 0, "byteLength": 36}],
       "buffers": [{"uri": "zeros.bin", "byteLength": 36}]}
      """;
  private static final int BUFFER_BYTES = 36;

  private static volatile boolean started;

  private GltfWarmUp() {}

  static void startOnce() {
    if (!started && Runtime.getRuntime().availableProcessors() > 1) {
      started = true;
      Thread thread = new Thread(null, new GltfWarmUp(), "meshcache-classes", 0, false);
      thread.setDaemon(true);
      try {
        thread.start();
      } catch (OutOfMemoryError noThread) {
        // The import loads its classes by itself.
      }
    }
  }

  static Model importTriangle() throws IOException {
    return ModelAccess.toModel(
        new FormatReaders(null, Set.of()).read("gltf", new GltfWarmUp()), new byte[0]);
  }

  @Override
  public void run() {
    try {
      importTriangle();
    } catch (IOException | RuntimeException | LinkageError unloadable) {
      // The import that needs the class reports it.
    }
  }

  @Override
  public String name() {
    return "triangle.gltf";
  }

  @Override
  public ByteBuffer bytes() {
    return ByteBuffer.wrap(TRIANGLE.getBytes(StandardCharsets.UTF_8))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public ByteBuffer find(String reference) {
    return allocate(BUFFER_BYTES);
  }

  @Override
  public ByteBuffer allocate(long bytes) {
    return ByteBuffer.allocate((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void warn(String message) {}

  @Override
  public Limits limits() {
    return Limits.DEFAULT;
  }
}
