package dev.meshcache.loader.internal.importer.stl;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Tells binary STL from text, which both may start with "solid", and checks either. */
public final class StlFile implements Corrections, MaterialCorrections {
  private static final int COUNT_OFFSET = 80;
  private static final int HEADER_BYTES = 84;
  private static final int FACET_BYTES = 50;
  private static final int SNIFFED_BYTES = 4096;

  private final SourceFiles source;
  private final Map<String, String> names = new HashMap<>();

  private StlFile(SourceFiles source) {
    this.source = source;
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    StlFile file = new StlFile(source);
    return SceneConverter.read(source, new PreparedFile("STL", "stl", file.plain(bytes)), file);
  }

  @Override
  public Map<String, String> realNames(AssimpScene scene) {
    return names;
  }

  @Override
  public MaterialCorrections materials() {
    return this;
  }

  /** The default material carries the colour that a binary file's header can give. */
  @Override
  public boolean isMadeUp(String name) {
    return false;
  }

  @Override
  public boolean hasOpacity() {
    return false;
  }

  private ByteBuffer plain(ByteBuffer bytes) {
    long facets =
        bytes.limit() < HEADER_BYTES ? 0 : Integer.toUnsignedLong(bytes.getInt(COUNT_OFFSET));
    long size = HEADER_BYTES + facets * FACET_BYTES;
    if (size != bytes.limit() && isText(bytes)) {
      return plainText(new LineReader(Encodings.utf8(bytes), false), bytes.limit());
    } else if (bytes.limit() < HEADER_BYTES + FACET_BYTES && facets == 0) {
      throw new IllegalArgumentException("has no triangles");
    } else if (size > bytes.limit()) {
      throw new IllegalArgumentException(
          "is cut short, or is no STL file: its header claims "
              + facets
              + " triangles, which need "
              + size
              + " bytes, but it has "
              + bytes.limit());
    }
    return plainBinary(bytes, (int) facets);
  }

  private ByteBuffer plainBinary(ByteBuffer bytes, int claimed) {
    int room = (bytes.limit() - HEADER_BYTES) / FACET_BYTES;
    // A writer that streams cannot go back to fill in the count.
    int facets = claimed == 0 ? room : claimed;
    if (facets < room) {
      source.warn("the header counts " + facets + " triangles, but there is room for " + room);
    }
    ByteBuffer body = bytes.slice(HEADER_BYTES, facets * FACET_BYTES);
    if (claimed != 0 && bytes.get(0) > 0) {
      return bytes.slice(0, HEADER_BYTES + body.limit());
    }
    // Assimp would take the first bytes of some headers for a byte-order mark.
    GrowingBuffer out =
        new GrowingBuffer(bytes.limit()).put(' ').put(bytes.slice(1, COUNT_OFFSET - 1));
    return out.int32(facets).put(body).bytes();
  }

  private static boolean isText(ByteBuffer bytes) {
    ByteBuffer head = Encodings.utf8(bytes.slice(0, Math.min(bytes.limit(), SNIFFED_BYTES)));
    String start = Encodings.name(head).toLowerCase(Locale.ROOT);
    return start.contains("endloop") || (start.indexOf('\0') < 0 && start.contains("solid"));
  }

  private ByteBuffer plainText(LineReader lines, int size) {
    GrowingBuffer out = new GrowingBuffer(size);
    int solids = 0;
    ParserBudget budget = new ParserBudget(source);
    int facets = 0;
    int corners = 3;
    boolean open = false;
    String name = "";
    while (lines.next()) {
      for (int word = 0; word < lines.words(); word++) {
        if (lines.is(word, "vertex")) {
          if (++corners > 3) {
            throw lines.problem("a facet has more than 3 vertices");
          }
          word = copyVector(lines, word, out.text("vertex"), true);
        } else if (lines.is(word, "facet") && !(word > 0 && lines.is(word - 1, "end"))) {
          requireWhole(lines, corners);
          if (!open) {
            LimitChecks.count(source, ++solids, "solids");
            budget.spend(ParserBudget.NODE + ParserBudget.MESH);
            names.put("solid" + solids, name);
            out.text("solid solid" + solids + "\n");
            open = true;
          }
          out.text("facet normal");
          if (lines.is(word + 1, "normal") && word + 2 < lines.words()) {
            word = copyVector(lines, word + 1, out, false);
          } else {
            out.text(" 0 0 0\n");
          }
          corners = 0;
          facets++;
        } else if (lines.is(word, "solid") || lines.is(word, "endsolid")) {
          requireWhole(lines, corners);
          out.text(open ? "endsolid\n" : "");
          open = false;
          int first = word + 1;
          while (word + 1 < lines.words()
              && !(lines.is(word + 1, "facet") && lines.is(word + 2, "normal"))) {
            word++;
          }
          name = word + 1 == lines.words() ? lines.rest(first) : "";
        }
      }
    }
    requireWhole(lines, corners);
    if (facets == 0) {
      throw new IllegalArgumentException("has no triangles");
    }
    if (open) {
      source.warn("ends without \"endsolid\", so it may be cut short");
      out.text("endsolid\n");
    }
    return out.bytes();
  }

  private static void requireWhole(LineReader lines, int corners) {
    if (corners < 3) {
      throw lines.problem("a facet ends after " + corners + " of its 3 vertices");
    }
  }

  private static int copyVector(LineReader lines, int keyword, GrowingBuffer out, boolean finite) {
    for (int word = keyword + 1; word <= keyword + 3; word++) {
      if (finite && !Float.isFinite((float) lines.decimal(word))) {
        throw lines.problem("the coordinate " + lines.quoted(word) + " is not a finite number");
      }
      lines.copyDecimal(word, out);
    }
    out.put('\n');
    return keyword + 3;
  }
}
