package dev.meshcache.loader.internal.importer.fbx.document;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Binary or text. Parsing finds the tree of records, and their values are decoded when they are
 * asked for: most of a file is never needed.
 */
abstract class Syntax {
  /** A property has four words and at most a matrix; no other record needs as many values. */
  static final int MAX_VALUES = 20;

  private static final int RECORD_BYTES = 96;

  /** What the numbers of an array are wanted as. */
  enum Element {
    DOUBLE(Double.BYTES),
    LONG(Long.BYTES),
    INT(Integer.BYTES),
    /** A float whose bits may be two packed integers. */
    FLOAT(Float.BYTES);

    final int bytes;

    Element(int bytes) {
      this.bytes = bytes;
    }

    void put(ByteBuffer out, double value) {
      switch (this) {
        case DOUBLE -> out.putDouble(value);
        case FLOAT -> out.putFloat((float) value);
        default -> put(out, (long) value);
      }
    }

    void put(ByteBuffer out, long value) {
      switch (this) {
        case LONG -> out.putLong(value);
        case INT -> out.putInt((int) value);
        default -> put(out, (double) value);
      }
    }
  }

  final ParserBudget budget;
  final SourceFiles source;
  private final Scratch scratch = Scratch.forJob();

  /** A few names make up nearly all records. */
  private final @Nullable String[] names = new String[256];

  Syntax(SourceFiles source, ParserBudget budget) {
    this.source = source;
    this.budget = budget;
  }

  /** Returns the file's version, such as 7400, or 0 if it states none. */
  abstract int version();

  /** Returns a record whose children are those at the top of the file. */
  abstract FbxRecord parse();

  /** Returns the first values of a record, each a Long, a Double or a String. */
  abstract List<Object> values(FbxRecord record);

  abstract ByteBuffer array(FbxRecord record, Element element);

  /** Returns the file that a record embeds. */
  abstract ByteBuffer content(FbxRecord record);

  /** Says where in the file an offset is. */
  abstract String place(int offset);

  /** Adds a record, given where its name and its values start and the name's length. */
  final FbxRecord add(FbxRecord parent, ByteBuffer file, int name, int length, int start) {
    budget.spend(RECORD_BYTES);
    int hash = 0;
    for (int i = 0; i < length; i++) {
      hash = 31 * hash + file.get(name + i);
    }
    int slot = hash & (names.length - 1);
    String known = names[slot];
    if (known == null || known.length() != length || !ByteSearch.matches(file, name, known)) {
      known = decode(file.slice(name, length));
      names[slot] = known;
    }
    return parent.add(new FbxRecord(this, known, start));
  }

  final String decode(ByteBuffer string) {
    budget.spend(4.0 * string.limit());
    byte[] bytes = new byte[string.limit()];
    string.get(0, bytes);
    for (byte b : bytes) {
      if (b < 0) {
        return Encodings.name(string);
      }
    }
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  final ByteBuffer allocate(long bytes) {
    budget.spend((double) bytes);
    LimitChecks.decodedBytes(source, bytes);
    return scratch.allocate((int) Math.min(bytes, Integer.MAX_VALUE));
  }

  final IllegalArgumentException problem(int offset, String cause) {
    return new IllegalArgumentException(place(offset) + ": " + cause);
  }
}
