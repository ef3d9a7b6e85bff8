package dev.meshcache.loader.internal.importer.fbx;

import static dev.meshcache.loader.internal.importer.fbx.FbxScene.number;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;

/** Writes a binary FBX file, one record within another. */
public final class BinaryFbx {
  private final ByteBuffer out;
  private final boolean wide;

  /** Whether records without children give their end as zero. */
  boolean zeroEnds;

  /** Whether the corners are a value each, as before version 7. */
  boolean singleValues;

  public BinaryFbx(int version, ByteOrder order, int capacity) {
    out = ByteBuffer.allocate(capacity).order(order);
    wide = version >= 7500;
    out.put("Kaydara FBX Binary  \0\u001A".getBytes(UTF_8));
    out.put((byte) (order == ByteOrder.BIG_ENDIAN ? 1 : 0)).putInt(version);
  }

  /** Writes a scene of one mesh, whose triangles are all the same. */
  public byte[] triangles(int count) {
    int[] corners = IntStream.range(0, 3 * count).map(i -> i % 3 == 2 ? ~2 : i % 3).toArray();
    record(
        "Objects",
        () -> {
          Runnable arrays =
              () -> {
                leaf("Vertices", (Object) new double[] {0, 0, 0, 100, 0, 0, 0, 200, 0});
                Object[] each = {corners};
                leaf(
                    "PolygonVertexIndex",
                    singleValues ? Arrays.stream(corners).asLongStream().boxed().toArray() : each);
              };
          record("Geometry", arrays, 10L, "a\0\1Geometry", "Mesh");
          Runnable moved = () -> leaf("P", "Lcl Translation", "", "", "A", 300.0, 0.0, 0.0);
          record("Model", () -> record("Properties70", moved), 20L, "a::b\0\1Model", "Mesh");
          record("Audio", () -> leaf("Channels", (byte) 2), 30L, "beep\0\1Audio", "Clip");
        });
    record(
        "Connections",
        () -> {
          leaf("C", "OO", 20L, 0L);
          leaf("C", "OO", 10L, 20L);
        });
    return Arrays.copyOf(out.array(), out.position() + 3 * word() + 1);
  }

  private void leaf(String name, Object... values) {
    record(name, () -> {}, values);
  }

  private void record(String name, Runnable children, Object... values) {
    int start = out.position();
    out.position(start + 3 * word()).put((byte) name.length()).put(name.getBytes(UTF_8));
    int first = out.position();
    Arrays.stream(values).forEach(this::value);
    int last = out.position();
    children.run();
    boolean childless = out.position() == last;
    out.position(out.position() + (childless ? 0 : 3 * word() + 1));
    putWord(start, childless && zeroEnds ? 0 : out.position());
    putWord(start + word(), values.length);
    putWord(start + 2 * word(), last - first);
  }

  private void value(Object value) {
    if (value instanceof String text) {
      out.put((byte) 'S').putInt(text.length()).put(text.getBytes(UTF_8));
    } else if (value instanceof Long id) {
      out.put((byte) 'L').putLong(id);
    } else if (value instanceof Double number) {
      out.put((byte) 'D').putDouble(number);
    } else if (value instanceof Byte small) {
      out.put((byte) 'Z').put(small);
    } else if (value instanceof double[] numbers) {
      out.put((byte) 'd').putInt(numbers.length).putInt(0).putInt(numbers.length * Double.BYTES);
      Arrays.stream(numbers).forEach(out::putDouble);
    } else {
      deflated((int[]) value);
    }
  }

  private void deflated(int[] numbers) {
    ByteBuffer plain = ByteBuffer.allocate(numbers.length * Integer.BYTES).order(out.order());
    plain.asIntBuffer().put(numbers);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DeflaterOutputStream deflater = new DeflaterOutputStream(packed)) {
      deflater.write(plain.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.put((byte) 'i').putInt(numbers.length).putInt(1);
    out.putInt(packed.size()).put(packed.toByteArray());
  }

  private int word() {
    return wide ? Long.BYTES : Integer.BYTES;
  }

  private void putWord(int at, int value) {
    if (wide) {
      out.putLong(at, value);
    } else {
      out.putInt(at, value);
    }
  }
}
