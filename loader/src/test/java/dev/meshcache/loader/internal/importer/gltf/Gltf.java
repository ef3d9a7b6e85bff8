package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small glTF files for tests. In the JSON given here, ' stands for ". */
public final class Gltf {
  private Gltf() {}

  /** Returns a valid file that uses every part of core glTF. */
  public static String everything() {
    try (InputStream in = Gltf.class.getResourceAsStream("everything.gltf")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static MemorySource source(String text) {
    return new MemorySource(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Returns a text file with these top-level fields. */
  static MemorySource text(String fields) {
    return source(document(fields));
  }

  /** Returns a GLB with these top-level fields, whose one buffer is {@code binary}. */
  static byte[] glb(String fields, byte[] binary) {
    ByteBuffer head = head(fields, binary.length);
    return ByteBuffer.allocate(head.remaining() + binary.length).put(head).put(binary).array();
  }

  /** Returns all of such a GLB that comes before the buffer's bytes. */
  static ByteBuffer head(String fields, int binaryBytes) {
    byte[] json =
        document(fields + ",'buffers':[{'byteLength':" + binaryBytes + "}]")
            .getBytes(StandardCharsets.UTF_8);
    int padded = (json.length + 3) & ~3;
    return littleEndian(28 + padded)
        .put("glTF".getBytes(StandardCharsets.US_ASCII))
        .putInt(2)
        .putInt(28 + padded + binaryBytes)
        .putInt(padded)
        .putInt(0x4E4F534A)
        .put(json)
        .put(" ".repeat(padded - json.length).getBytes(StandardCharsets.US_ASCII))
        .putInt(binaryBytes)
        .putInt(0x004E4942)
        .flip();
  }

  /** Returns the attribute of a GLB whose only primitive has accessor 0 as its only attribute. */
  static Attribute attribute(String accessor, String views, byte[] binary) {
    String fields =
        "'meshes':[{'primitives':[{'attributes':{'_A':0}}]}],'accessors':[%s],'bufferViews':[%s]"
            .formatted(accessor, views);
    return geometry(new MemorySource(glb(fields, binary)).load()).attributes().get(0);
  }

  static Geometry geometry(Model model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }

  static float[] values(Attribute attribute) {
    FloatBuffer values = FloatBuffer.allocate(attribute.count() * attribute.components());
    attribute.copyTo(values, 0);
    return values.array();
  }

  /** Returns the bytes 0, 1, 2 and so on. */
  static byte[] counting(int size) {
    byte[] bytes = new byte[size];
    for (int i = 0; i < size; i++) {
      bytes[i] = (byte) i;
    }
    return bytes;
  }

  static String repeat(int times, IntFunction<String> item) {
    return IntStream.range(0, times).mapToObj(item).collect(Collectors.joining(","));
  }

  static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static String document(String fields) {
    return ("{" + fields + ",'asset':{'version':'2.0'}}").replace('\'', '"');
  }
}
