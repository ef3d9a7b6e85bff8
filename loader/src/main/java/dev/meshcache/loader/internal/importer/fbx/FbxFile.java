package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Matrix4d;

/** Holds an FBX file to the limits before Assimp allocates what the file claims. */
public final class FbxFile implements Corrections {
  private static final String MAGIC = "Kaydara FBX Binary";
  private static final String BINARY_MODEL = "\5ModelL";
  private static final String BINARY_LINK = "\1CS\2\0\0\0OOL";
  private static final int VERSION_OFFSET = 23;
  private static final int FIRST_WIDE_VERSION = 7500;
  private static final int BEST_DEFLATE_RATIO = 1032;

  private static final Pattern MODEL = Pattern.compile("Model:\\s*(-?\\d+)\\s*,");
  private static final Pattern LINK =
      Pattern.compile("C:\\s*\"OO\"\\s*,\\s*(-?\\d+)\\s*,\\s*(-?\\d+)");

  private final SourceFiles source;
  private final InstanceGraph instances = new InstanceGraph();
  private final Map<String, InstanceGraph.Item> models = new HashMap<>();
  private boolean hasGeometry;

  private FbxFile(SourceFiles source) {
    this.source = source;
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
        ByteSearch.startsWith(bytes, MAGIC) ? checkBinary(bytes) : checkText(bytes);
    instances.check(source);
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

  private ByteBuffer checkText(ByteBuffer bytes) {
    ByteBuffer text = plainText(Encodings.utf8(bytes));
    noteNodes(new LineReader(text, false));
    return text;
  }

  private void model(String id) {
    LimitChecks.count(source, models.size() + 1L, "nodes");
    models.put(id, instances.add(id));
  }

  private void link(String child, String parent) {
    InstanceGraph.Item holder = models.get(parent);
    if (holder != null) {
      holder.refer(child);
    }
  }

  private void noteNodes(LineReader lines) {
    while (lines.next()) {
      if (lines.is(0, "model:") || lines.is(0, "c:")) {
        Matcher found = (lines.is(0, "c:") ? LINK : MODEL).matcher(lines.rest(0));
        if (!found.lookingAt()) {
          continue;
        }
        if (lines.is(0, "c:")) {
          link(found.group(1), found.group(2));
        } else {
          model(found.group(1));
        }
      }
    }
  }

  /** Looks at a record whose name, after its length, is at {@code name}. */
  private void noteRecord(ByteBuffer in, int name) {
    hasGeometry |= ByteSearch.matches(in, name, "\22PolygonVertexIndex");
    if (ByteSearch.matches(in, name, BINARY_MODEL)
        && name + BINARY_MODEL.length() + Long.BYTES <= in.position()) {
      model(Long.toString(in.getLong(name + BINARY_MODEL.length())));
    } else if (ByteSearch.matches(in, name, BINARY_LINK)
        && name + BINARY_LINK.length() + 2 * Long.BYTES < in.position()) {
      int child = name + BINARY_LINK.length();
      link(Long.toString(in.getLong(child)), Long.toString(in.getLong(child + Long.BYTES + 1)));
    }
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
      int name = in.position() - 1;
      skip(in, nameLength);
      for (long i = 0; i < properties; i++) {
        decoded += skipProperty(in);
      }
      noteRecord(in, name);
      ends.push(end);
      LimitChecks.decodedBytes(source, decoded);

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

  /** Ends every line in LF, and checks the nesting and the sizes that arrays claim. */
  private ByteBuffer plainText(ByteBuffer text) {
    hasGeometry = ByteSearch.indexOf(text, "PolygonVertexIndex", 0) >= 0;
    GrowingBuffer out = new GrowingBuffer(text.limit());
    boolean quoted = false;
    boolean comment = false;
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
      }
      out.put(b == 0 ? ' ' : b);
    }
    if (depth > 0) {
      throw new IllegalArgumentException("is cut short: line " + line + " is inside braces");
    }
    return out.put('\n').bytes();
  }
}
