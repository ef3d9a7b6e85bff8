package dev.meshcache.loader.internal.importer.ply;

import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.ply.PlyHeader.Element;
import dev.meshcache.loader.internal.importer.ply.PlyHeader.Property;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.LineReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the data of a PLY file, text or binary, a record at a time. */
final class PlyRecords {
  final PlyHeader header;

  /** The record's values by slot, with colours from 0 to 1. */
  final double[] values = new double[PlyHeader.SLOTS];

  /** The record's list of vertices, in which those past an int are the greatest int. */
  final Words indices;

  /** The record's list of texture coordinates, as the bits of floats. */
  final Words uvs;

  private final ByteBuffer data;
  private final LineReader lines;
  private final boolean binary;
  private int word;

  PlyRecords(ByteBuffer bytes, Workspace workspace, ParserBudget budget) {
    indices = new Words(workspace);
    uvs = new Words(workspace);
    ByteBuffer file = Encodings.wideCharset(bytes) == null ? bytes : Encodings.utf8(bytes);
    lines = new LineReader(file, false, budget);
    header = new PlyHeader(lines, budget);
    binary = header.order != null;
    int start = lines.offset();
    // After a header whose lines end in CR alone, an LF is already data.
    if (binary && file.get(start - 1) == '\n' && ByteSearch.indexOf(file, "\n", 0) == start - 1) {
      start--;
    }
    data = file.slice(start, file.limit() - start);
    data.order(Objects.requireNonNullElse(header.order, ByteOrder.LITTLE_ENDIAN));
    checkCounts();
  }

  /** Starts an element, whose absent values are at the origin and opaque white. */
  void start() {
    Arrays.fill(values, 0);
    Arrays.fill(values, PlyHeader.COLOR, PlyHeader.ENDS, 1);
  }

  void next(Element element) {
    if (!binary && !lines.next()) {
      throw cutShort();
    }
    word = 0;
    indices.clear();
    uvs.clear();
    List<Property> properties = element.properties();
    for (int i = 0; i < properties.size(); i++) {
      Property property = properties.get(i);
      PlyHeader.Type lengthType = property.lengthType();
      int slot = property.slot();
      if (lengthType != null) {
        // Some writers declare a list on their vertices and never write it.
        boolean absent = !binary && word >= lines.words() && element.name().equals("vertex");
        readList(property, absent ? 0 : value(lengthType));
      } else if (slot >= PlyHeader.COLOR && slot < PlyHeader.ENDS) {
        values[slot] = channel(property.type());
      } else if (slot >= 0) {
        values[slot] = value(property.type());
      } else {
        value(property.type());
      }
    }
  }

  /** Returns where text goes on past the last record, or null if it does not. */
  @Nullable String surplus() {
    return !binary && lines.next() ? lines.place() : null;
  }

  static int index(double value) {
    return Double.isNaN(value) ? Integer.MAX_VALUE : (int) value;
  }

  private void checkCounts() {
    double least = 0;
    for (Element element : header.elements) {
      for (Property property : element.properties()) {
        PlyHeader.Type first = Objects.requireNonNullElse(property.lengthType(), property.type());
        least += (double) element.count() * (binary ? first.bytes : 1);
      }
      if (least > data.limit()) {
        throw new IllegalArgumentException(
            "is cut short: its header claims "
                + element.count()
                + " of the element "
                + element.name()
                + ", but only "
                + data.limit()
                + " bytes follow");
      }
    }
  }

  private void readList(Property list, double length) {
    PlyHeader.Type type = list.type();
    if (!(length >= 0 && length <= (binary ? data.remaining() / type.bytes : lines.words()))) {
      throw new IllegalArgumentException(
          (binary ? "" : lines.place() + ": ")
              + "a list claims "
              + (long) length
              + " values, which are not there");
    }
    for (int i = 0; i < (int) length; i++) {
      double value = value(type);
      if (list.slot() == PlyHeader.INDEX_LIST) {
        indices.add(index(value));
      } else if (list.slot() == PlyHeader.UV_LIST) {
        uvs.add(Float.floatToRawIntBits((float) value));
      }
    }
  }

  /** No colour is negative: a writer that declares char means a byte. */
  private float channel(PlyHeader.Type type) {
    double value = value(type);
    return (float) (type == PlyHeader.Type.INT8 && value < 0 ? value + 256 : value) / type.full;
  }

  private double value(PlyHeader.Type type) {
    if (!binary) {
      return lines.decimal(word++);
    }
    if (data.remaining() < type.bytes) {
      throw cutShort();
    }
    return type.read(data);
  }

  private static IllegalArgumentException cutShort() {
    return new IllegalArgumentException("the file is cut short here");
  }
}
