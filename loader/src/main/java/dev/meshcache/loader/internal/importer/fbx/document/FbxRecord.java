package dev.meshcache.loader.internal.importer.fbx.document;

import dev.meshcache.loader.internal.importer.fbx.document.Syntax.Element;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A name, some values and the records within. What a record lacks reads as empty. */
public final class FbxRecord {
  private static final int SEARCHED_CHILDREN = 32;
  private static final int VALUE_BYTES = 32;
  private static final int EMPTY_STRING_BYTES = 8;

  /** Where its values lie in the file. */
  final int start;

  int end;

  private final Syntax syntax;
  private final String name;
  private List<FbxRecord> children = List.of();
  private @Nullable Map<String, FbxRecord> byName;
  private @Nullable List<Object> values;

  FbxRecord(Syntax syntax, String name, int start) {
    this.syntax = syntax;
    this.name = name;
    this.start = start;
    this.end = start;
  }

  FbxRecord add(FbxRecord child) {
    if (children.isEmpty()) {
      children = new ArrayList<>(4);
    }
    children.add(child);
    return child;
  }

  public String name() {
    return name;
  }

  public List<FbxRecord> children() {
    return children;
  }

  public boolean has(String child) {
    return find(child) != null;
  }

  /** Returns the first child of this name, or an empty record. */
  public FbxRecord child(String wanted) {
    FbxRecord found = find(wanted);
    return found != null ? found : new FbxRecord(syntax, wanted, start);
  }

  /** Returns the values, each a Long, a Double or a String. */
  public List<Object> values() {
    if (values == null) {
      values = start == end ? List.of() : syntax.values(this);
      spend((double) VALUE_BYTES * values.size());
    }
    return values;
  }

  public String text(int index) {
    return index < values().size() && values().get(index) instanceof String text ? text : "";
  }

  public double number(int index, double absent) {
    return index < values().size() && values().get(index) instanceof Number number
        ? number.doubleValue()
        : absent;
  }

  public long integer(int index, long absent) {
    return index < values().size() && values().get(index) instanceof Number number
        ? number.longValue()
        : absent;
  }

  public DoubleBuffer doubles() {
    return array(Element.DOUBLE).asDoubleBuffer();
  }

  public LongBuffer longs() {
    return array(Element.LONG).asLongBuffer();
  }

  public IntBuffer ints() {
    return array(Element.INT).asIntBuffer();
  }

  /** Returns the bits of an array of floats. */
  public IntBuffer floatBits() {
    return array(Element.FLOAT).asIntBuffer();
  }

  /** Returns whether it embeds a file, and not only an empty string of either syntax. */
  public boolean hasContent() {
    return end - start > EMPTY_STRING_BYTES;
  }

  /** Returns the file that this record embeds. */
  public ByteBuffer content() {
    return start == end ? ByteBuffer.allocate(0) : syntax.content(this);
  }

  /** Returns an exception that says where this record is. */
  public IllegalArgumentException problem(String cause) {
    return syntax.problem(start, cause);
  }

  void spend(double bytes) {
    syntax.budget.spend(bytes);
  }

  private ByteBuffer array(Element element) {
    return start == end ? ByteBuffer.allocate(0) : syntax.array(this, element);
  }

  private @Nullable FbxRecord find(String wanted) {
    if (children.size() <= SEARCHED_CHILDREN) {
      for (FbxRecord child : children) {
        if (child.name.equals(wanted)) {
          return child;
        }
      }
      return null;
    }
    if (byName == null) {
      byName = new HashMap<>();
      for (FbxRecord child : children) {
        byName.putIfAbsent(child.name, child);
      }
    }
    return byName.get(wanted);
  }
}
