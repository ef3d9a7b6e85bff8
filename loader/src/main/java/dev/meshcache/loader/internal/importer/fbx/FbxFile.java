package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Matrix4d;

/** Holds an FBX file to the limits before Assimp allocates what the file claims. */
public final class FbxFile implements Corrections {
  private static final String MAGIC = "Kaydara FBX Binary";
  private static final String BINARY_LINK = "S\2\0\0\0O";
  private static final int VERSION_OFFSET = 23;
  private static final int FIRST_WIDE_VERSION = 7500;
  private static final int BEST_DEFLATE_RATIO = 1032;

  /** The start of a text record's values: a link, an ID, or the length of an array. */
  private static final Pattern VALUES =
      Pattern.compile(
          "\\s*+(?:\"O([OP])\"\\s*+,\\s*+(-?\\d++)\\s*+,\\s*+(-?\\d++)|(-?\\d++)\\s*+,|\\*(\\d++))");

  private static final int MAX_NAME_BYTES = 32;
  private static final int MAX_VALUES_BYTES = 128;

  private final SourceFiles source;
  private final ParserBudget budget;
  private final FbxCosts costs;
  private boolean hasGeometry;

  private FbxFile(SourceFiles source) {
    this.source = source;
    budget = new ParserBudget(source);
    costs = new FbxCosts(source, budget);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    FbxFile file = new FbxFile(source);
    return SceneConverter.read(source, file.prepare(bytes), file);
  }

  @Override
  public boolean hasGeometry() {
    return hasGeometry;
  }

  @Override
  public Matrix4d rootTransform(AssimpScene scene) {
    return FbxAxes.toGltf(scene.numericMetadata());
  }

  @Override
  public double tanHalfYfov(double horizontalFov, double aspect) {
    return Math.tan(horizontalFov) / aspect;
  }

  private PreparedFile prepare(ByteBuffer bytes) {
    ByteBuffer checked =
        ByteSearch.startsWith(bytes, MAGIC) ? checkBinary(bytes) : plainText(Encodings.utf8(bytes));
    costs.finish();
    return new PreparedFile("FBX", "fbx", checked);
  }

  private ByteBuffer checkBinary(ByteBuffer bytes) {
    try {
      checkRecords(bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN));
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException("is cut short at byte " + bytes.limit(), e);
    }
    return bytes;
  }

  /** Looks at a text record whose name ends at {@code colon}. */
  private void noteRecord(ByteBuffer text, int colon) {
    int end = colon;
    while (end > 0 && text.get(end - 1) == ' ') {
      end--;
    }
    int start = end;
    while (start > Math.max(0, end - MAX_NAME_BYTES) && Character.isLetter(text.get(start - 1))) {
      start--;
    }
    String name = latin(text, start, end - start);
    Matcher values =
        VALUES.matcher(
            latin(text, colon + 1, Math.min(MAX_VALUES_BYTES, text.limit() - colon - 1)));
    boolean found = values.lookingAt();
    costs.record(name, found && values.group(5) != null ? number(values.group(5)) : 0);
    if (found && values.group(4) != null && FbxCosts.isObject(name)) {
      costs.object(name, number(values.group(4)));
    } else if (found && values.group(1) != null && name.equals("C")) {
      costs.link(number(values.group(2)), number(values.group(3)), values.group(1).equals("P"));
    }
  }

  /** Looks at a binary record, whose values lie between {@code at} and the buffer's position. */
  private void noteRecord(ByteBuffer in, String name, int at) {
    hasGeometry |= name.equals("PolygonVertexIndex");
    int type = in.position() - at > Long.BYTES ? in.get(at) : 0;
    boolean array = type >= 'a';
    costs.record(name, array ? Integer.toUnsignedLong(in.getInt(at + 1)) : 0);
    int kind = at + BINARY_LINK.length();
    if (type == 'L' && FbxCosts.isObject(name)) {
      costs.object(name, in.getLong(at + 1));
    } else if (name.equals("C")
        && ByteSearch.matches(in, at, BINARY_LINK)
        && kind + 2 * (1 + Long.BYTES) < in.position()) {
      costs.link(in.getLong(kind + 2), in.getLong(kind + 3 + Long.BYTES), in.get(kind) != 'O');
    }
  }

  private static String latin(ByteBuffer text, int from, int length) {
    byte[] bytes = new byte[length];
    text.get(from, bytes);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** Wraps around, as IDs of 64 bits do. */
  private static long number(String digits) {
    return new BigInteger(digits).longValue();
  }

  private void checkRecords(ByteBuffer in) {
    skip(in, VERSION_OFFSET);
    boolean wide = in.getInt() >= FIRST_WIDE_VERSION;
    Deque<Long> ends = new ArrayDeque<>();
    long decoded = 0;

    while (in.hasRemaining()) {
      while (!ends.isEmpty() && ends.peek() <= in.position()) {
        ends.pop();
      }
      long end = offset(in, wide);
      long properties = offset(in, wide);
      offset(in, wide);
      int nameLength = in.get() & 0xFF;
      if (end == 0 && ends.isEmpty()) {
        return;
      }
      if (end < 0 || end > in.limit()) {
        throw new IllegalArgumentException(
            "is cut short: a record ends at byte " + end + ", but there are " + in.limit());
      }
      skip(in, nameLength);
      int values = in.position();
      long before = decoded;
      for (long i = 0; i < properties; i++) {
        decoded += skipProperty(in);
      }
      ends.push(end);
      LimitChecks.decodedBytes(source, decoded);
      // An array is inflated, and then converted.
      budget.spend((double) properties * FbxCosts.TOKEN + 2.0 * (decoded - before));
      noteRecord(in, latin(in, values - nameLength, nameLength), values);
      LimitChecks.depth(ends.size());
    }
  }

  /** Returns the decoded size of an array, or 0. */
  private static long skipProperty(ByteBuffer in) {
    int at = in.position();
    char type = (char) in.get();
    switch (type) {
      case 'C', 'B' -> skip(in, 1);
      case 'Y' -> skip(in, 2);
      case 'I', 'F' -> skip(in, 4);
      case 'L', 'D' -> skip(in, 8);
      case 'S', 'R' -> skip(in, offset(in, false));
      case 'b', 'c', 'i', 'f', 'l', 'd' -> {
        long count = offset(in, false);
        long bytes = count * (type == 'l' || type == 'd' ? 8 : type == 'i' || type == 'f' ? 4 : 1);
        boolean deflated = in.getInt() != 0;
        long stored = offset(in, false);
        if (bytes > stored * (deflated ? BEST_DEFLATE_RATIO : 1)) {
          throw new IllegalArgumentException(
              "the array at byte " + at + " claims " + count + " values in " + stored + " bytes");
        }
        skip(in, stored);
        return bytes;
      }
      default -> throw new IllegalArgumentException("byte " + at + " is no type of FBX property");
    }
    return 0;
  }

  private static long offset(ByteBuffer in, boolean wide) {
    return wide ? in.getLong() : Integer.toUnsignedLong(in.getInt());
  }

  private static void skip(ByteBuffer in, long bytes) {
    if (bytes > in.remaining()) {
      throw new BufferUnderflowException();
    }
    in.position(in.position() + (int) bytes);
  }

  /** Ends every line in LF, and checks the nesting, the records and the sizes that arrays claim. */
  private ByteBuffer plainText(ByteBuffer text) {
    hasGeometry = ByteSearch.indexOf(text, "PolygonVertexIndex", 0) >= 0;
    GrowingBuffer out = new GrowingBuffer(text.limit());
    boolean quoted = false;
    boolean comment = false;
    boolean inWord = false;
    long claimed = -1;
    int depth = 0;
    int line = 1;
    for (int at = 0; at < text.limit(); at++) {
      int b = text.get(at);
      if (b == '\r' && ByteSearch.matches(text, at + 1, "\n")) {
        continue;
      }
      if (b == '\r' || b == '\n') {
        b = '\n';
        line++;
        comment = false;
      } else if (b == '"' && !comment) {
        quoted = !quoted;
      } else if (!quoted && !comment) {
        comment = b == ';';
        depth += b == '{' ? 1 : b == '}' ? -1 : 0;
        LimitChecks.depth(depth);
        boolean digit = claimed >= 0 && b >= '0' && b <= '9';
        claimed = b == '*' ? 0 : digit ? claimed * 10 + b - '0' : -1;
        if (claimed > text.limit()) {
          throw new IllegalArgumentException(
              "line " + line + ": an array claims more values than the file has bytes");
        }
        b = b >= 0 && b < ' ' ? ' ' : b;
        if (b == ':') {
          noteRecord(text, at);
        }
      }
      // Each word is a token, and so is each sign between words.
      boolean sign = b == ',' || b == '{' || b == '}' || b == ':';
      boolean word = quoted || !(sign || b == ' ' || b == '\n');
      if (!comment && !quoted && (sign || (word && !inWord))) {
        budget.spend(FbxCosts.TOKEN);
      }
      inWord = word && !quoted;
      out.put(b == 0 ? ' ' : b);
    }
    if (depth > 0) {
      throw new IllegalArgumentException("is cut short: line " + line + " is inside braces");
    }
    return out.put('\n').bytes();
  }
}
