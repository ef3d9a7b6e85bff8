package dev.meshcache.loader.internal.importer.fbx.document;

import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Binary FBX. Offsets and counts in a record's head have 32 bits, and from version 7.5 on 64.
 *
 * <pre>
 * file    "Kaydara FBX Binary  " 00 1A | big-endian u8 | version u32 | record... | zeros | footer
 * record  end | value count | value bytes | name length u8 | name | value... | record... | zeros
 * value   type u8 | a number; or length u32 and bytes; or an array
 * array   count u32 | deflated u32 | stored bytes u32 | elements
 * </pre>
 */
final class BinarySyntax extends Syntax {
  private static final String MAGIC = "Kaydara FBX Binary";
  private static final int ORDER_OFFSET = 22;
  private static final int VERSION_OFFSET = 23;
  private static final int FIRST_RECORD = 27;
  private static final int FIRST_WIDE_VERSION = 7500;
  private static final int STRING_HEAD = 5;
  private static final int ARRAY_HEAD = 13;
  private static final int BEST_DEFLATE_RATIO = 1032;

  private final ByteBuffer in;

  private record Open(FbxRecord record, long end) {}

  BinarySyntax(SourceFiles source, ParserBudget budget, ByteBuffer bytes) {
    super(source, budget);
    in = bytes.duplicate();
    require(FIRST_RECORD);
    in.order(in.get(ORDER_OFFSET) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
  }

  static boolean recognises(ByteBuffer bytes) {
    return ByteSearch.startsWith(bytes, MAGIC);
  }

  @Override
  int version() {
    return in.getInt(VERSION_OFFSET);
  }

  @Override
  FbxRecord parse() {
    int word = version() >= FIRST_WIDE_VERSION ? Long.BYTES : Integer.BYTES;
    FbxRecord root = new FbxRecord(this, "", 0);
    Deque<Open> open = new ArrayDeque<>();
    int at = FIRST_RECORD;
    while (at < in.limit()) {
      int name = require(at + 3L * word + 1);
      long end = offset(at, word);
      int start = require((long) name + (in.get(name - 1) & 0xFF));
      if (end == 0 && start == name) {
        if (open.isEmpty()) {
          break;
        }
        at = start;
      } else {
        FbxRecord parent = open.isEmpty() ? root : open.element().record;
        FbxRecord record = add(parent, in, name, start - name, start);
        record.end = skipValues(start, offset(at + word, word));
        // Some writers leave the end of a record without children at zero.
        if (end != 0) {
          checkEnd(at, end, record, open.isEmpty() ? Long.MAX_VALUE : open.element().end);
          open.push(new Open(record, end));
          LimitChecks.depth(open.size());
        }
        at = record.end;
      }
      while (!open.isEmpty() && open.element().end <= at) {
        open.pop();
      }
    }
    return root;
  }

  @Override
  List<Object> values(FbxRecord record) {
    List<Object> values = new ArrayList<>(8);
    for (int at = record.start; at < record.end && values.size() < MAX_VALUES; at = next(at)) {
      values.add(value(at));
    }
    return values;
  }

  @Override
  ByteBuffer array(FbxRecord record, Element element) {
    int at = record.start;
    byte type = in.get(at);
    if (type < 'a') {
      return gather(record, element);
    }
    long count = offset(at + 1, Integer.BYTES);
    ByteBuffer stored = in.slice(at + ARRAY_HEAD, next(at) - at - ARRAY_HEAD);
    ByteBuffer plain;
    if (in.getInt(at + 5) == 0) {
      plain = stored.limit((int) (count * elementBytes(type)));
      budget.spend(plain.limit());
    } else {
      plain = inflate(at, stored, count * elementBytes(type));
    }
    plain.order(in.order());
    boolean whole = type != 'd' && type != 'f';
    if (element.bytes == elementBytes(type)
        && whole == (element == Element.INT || element == Element.LONG)) {
      return plain;
    }
    ByteBuffer out = allocate(count * element.bytes);
    while (plain.hasRemaining()) {
      switch (type) {
        case 'd' -> element.put(out, plain.getDouble());
        case 'f' -> element.put(out, plain.getFloat());
        case 'l' -> element.put(out, plain.getLong());
        case 'i' -> element.put(out, plain.getInt());
        default -> element.put(out, plain.get());
      }
    }
    return out.flip();
  }

  @Override
  ByteBuffer content(FbxRecord record) {
    if (next(record.start) == record.end) {
      return bytes(record.start);
    }
    budget.spend(record.end - record.start);
    GrowingBuffer joined = new GrowingBuffer(record.end - record.start);
    for (int at = record.start; at < record.end; at = next(at)) {
      joined.put(bytes(at));
    }
    return joined.bytes();
  }

  @Override
  String place(int offset) {
    return "byte " + offset;
  }

  private Object value(int at) {
    return switch (in.get(at)) {
      case 'C', 'B', 'Z' -> Long.valueOf(in.get(at + 1));
      case 'Y' -> Long.valueOf(in.getShort(at + 1));
      case 'I' -> Long.valueOf(in.getInt(at + 1));
      case 'L' -> Long.valueOf(in.getLong(at + 1));
      case 'F' -> Double.valueOf(in.getFloat(at + 1));
      case 'D' -> Double.valueOf(in.getDouble(at + 1));
      case 'S' -> decode(bytes(at));
      default -> "";
    };
  }

  /** Some writers give an array as single values, of which each takes two bytes or more. */
  private ByteBuffer gather(FbxRecord record, Element element) {
    ByteBuffer out = allocate((record.end - record.start) / 2L * element.bytes);
    for (int at = record.start; at < record.end; at = next(at)) {
      Object value = value(at);
      if (value instanceof Long whole) {
        element.put(out, whole.longValue());
      } else if (value instanceof Double real) {
        element.put(out, real.doubleValue());
      } else {
        throw problem(at, record.name() + " is not an array");
      }
    }
    return out.flip();
  }

  private void checkEnd(int at, long end, FbxRecord record, long parentEnd) {
    if (end < 0 || end > in.limit()) {
      throw new IllegalArgumentException(
          "is cut short: a record ends at byte "
              + Long.toUnsignedString(end)
              + ", but there are "
              + in.limit());
    }
    if (end < record.end || end > parentEnd) {
      throw problem(at, "a record ends at byte " + end + ", within its values or past its parent");
    }
  }

  private int skipValues(int start, long count) {
    int at = start;
    for (long i = 0; i != count; i++) {
      at = next(at);
    }
    return at;
  }

  /** Returns where the value after this one starts. */
  private int next(int at) {
    require(at + 1L);
    byte type = in.get(at);
    return switch (type) {
      case 'C', 'B', 'Z' -> require(at + 2L);
      case 'Y' -> require(at + 3L);
      case 'I', 'F' -> require(at + 5L);
      case 'L', 'D' -> require(at + 9L);
      case 'S', 'R' -> require(require((long) at + STRING_HEAD) + offset(at + 1, Integer.BYTES));
      case 'b', 'c', 'i', 'f', 'l', 'd' -> {
        int elements = require((long) at + ARRAY_HEAD);
        long count = offset(at + 1, Integer.BYTES);
        long stored = offset(at + 9, Integer.BYTES);
        if (count * elementBytes(type)
            > stored * (in.getInt(at + 5) == 0 ? 1 : BEST_DEFLATE_RATIO)) {
          throw problem(at, "an array claims " + count + " values in " + stored + " bytes");
        }
        yield require(elements + stored);
      }
      default -> throw problem(at, (type & 0xFF) + " is no type of FBX value");
    };
  }

  private ByteBuffer inflate(int at, ByteBuffer stored, long bytes) {
    budget.spend(stored.limit());
    ByteBuffer out = allocate(bytes);
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(stored);
      while (out.hasRemaining()) {
        if (inflater.inflate(out) == 0) {
          throw problem(at, "an array inflates to " + out.position() + " bytes, not " + bytes);
        }
      }
      // The checksum comes after the last byte, and only it tells damaged values from right ones.
      if (bytes > 0 && (inflater.inflate(new byte[1]) > 0 || !inflater.finished())) {
        throw problem(at, "an array does not end after its " + bytes + " bytes");
      }
      return out.flip();
    } catch (DataFormatException e) {
      throw new IllegalArgumentException(place(at) + ": an array is damaged: " + e.getMessage(), e);
    } finally {
      inflater.end();
    }
  }

  private ByteBuffer bytes(int at) {
    boolean string = in.get(at) == 'S' || in.get(at) == 'R';
    return string ? in.slice(at + STRING_HEAD, in.getInt(at + 1)) : ByteBuffer.allocate(0);
  }

  private long offset(int at, int bytes) {
    return bytes == Long.BYTES ? in.getLong(at) : Integer.toUnsignedLong(in.getInt(at));
  }

  private int require(long end) {
    if (end > in.limit()) {
      throw new IllegalArgumentException("is cut short at byte " + in.limit());
    }
    return (int) end;
  }

  private static int elementBytes(byte type) {
    return type == 'l' || type == 'd' ? 8 : type == 'i' || type == 'f' ? 4 : 1;
  }
}
