package dev.meshcache.loader.internal.importer.ply;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.ply.PlyHeader.Element;
import dev.meshcache.loader.internal.importer.ply.PlyHeader.Property;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Checks a PLY file and writes it again as {@link PlainPly}. Assimp trusts the counts and indices,
 * drops edges and the colours of faces, and tears textures at their seams.
 */
public final class PlyFile {
  private final SourceFiles source;
  private final ByteBuffer data;
  private final LineReader lines;
  private final PlyHeader header;
  private final boolean binary;
  private final Values indices = new Values();
  private final Values uvs = new Values();
  private final Values skipped = new Values();
  private int word;

  private static final class Values {
    double[] values = new double[8];
    int count;
  }

  private PlyFile(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    ByteBuffer file = Encodings.wideCharset(bytes) == null ? bytes : Encodings.utf8(bytes);
    lines = new LineReader(file, false);
    header = new PlyHeader(lines);
    binary = header.order != null;
    int start = lines.offset();
    // After a header whose lines end in CR alone, an LF is already data.
    if (binary && file.get(start - 1) == '\n' && ByteSearch.indexOf(file, "\n", 0) == start - 1) {
      start--;
    }
    data = file.slice(start, file.limit() - start);
    data.order(Objects.requireNonNullElse(header.order, ByteOrder.LITTLE_ENDIAN));
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    return new PlyFile(source, bytes).toModel();
  }

  private ModelData toModel() {
    checkCounts();
    Element vertex = header.element("vertex");
    Element face = header.element("face");
    if (vertex.count() > 0 && !(vertex.hasSlot(0) && vertex.hasSlot(1))) {
      throw new IllegalArgumentException("has vertices without the properties x and y");
    }
    PlainPly out =
        new PlainPly(
            source,
            vertex.count(),
            vertex.hasSlot(PlainPly.NORMAL),
            vertex.hasSlot(PlainPly.UV) || face.has("texcoord"),
            vertex.hasSlot(PlainPly.COLOR) || face.hasSlot(PlainPly.COLOR));
    for (Element element : header.elements) {
      if (!element.properties().isEmpty()) {
        copy(element, out, !vertex.hasSlot(PlainPly.COLOR) && element.hasSlot(PlainPly.COLOR));
      }
    }
    if (!binary && lines.next()) {
      source.warn(lines.place() + ": skipped data past what the header counts");
    }

    if (header.textures.size() > 1) {
      source.warn("only the first of " + header.textures.size() + " textures is used");
    }
    return out.toModel(source, "PLY", header.textures.isEmpty() ? null : header.textures.get(0));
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
    LimitChecks.decodedBytes(source, header.element("vertex").count() * 3 * Float.BYTES);
  }

  private void copy(Element element, PlainPly out, boolean colored) {
    float[] values = PlainPly.blankVertex();
    if (element.name().equals("face")
        && element.count() > 0
        && element.properties().stream().noneMatch(PlyFile::isIndexList)) {
      throw new IllegalArgumentException("has faces without the list vertex_indices");
    }
    for (long i = 0; i < element.count(); i++) {
      try {
        readElement(element, values);
        switch (element.name()) {
          case "vertex" -> out.vertex(values);
          case "face" -> {
            boolean textured = uvs.count > 0 && uvs.count == 2 * indices.count;
            out.face(
                indices.values,
                indices.count,
                textured ? uvs.values : null,
                colored ? values : null);
          }
          case "edge" -> out.face(indices.values, indices.count, null, null);
          case "tristrips" -> copyStrips(out);
          default -> {}
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(element.name() + " " + i + ": " + e.getMessage(), e);
      }
    }
  }

  private void copyStrips(PlainPly out) {
    double[] strip = indices.values;
    int length = 0;
    for (int i = 0; i < indices.count; i++) {
      length = strip[i] < 0 ? 0 : length + 1;
      if (length >= 3) {
        int odd = (length + 1) % 2;
        out.face(new double[] {strip[i - 2 + odd], strip[i - 1 - odd], strip[i]}, 3, null, null);
      }
    }
  }

  private void readElement(Element element, float[] values) {
    if (!binary && !lines.next()) {
      throw cutShort();
    }
    word = 0;
    indices.count = 0;
    uvs.count = 0;
    for (Property property : element.properties()) {
      PlyHeader.Type lengthType = property.lengthType();
      if (lengthType != null) {
        Values list =
            isIndexList(property) ? indices : property.name().equals("texcoord") ? uvs : skipped;
        // Some writers declare a list on their vertices and never write it.
        boolean absent = !binary && word >= lines.words() && element.name().equals("vertex");
        readList(list, absent ? 0 : value(lengthType), property.type());
        continue;
      }
      double value = value(property.type());
      if (property.slot() >= 0) {
        boolean color = property.slot() >= PlainPly.COLOR;
        values[property.slot()] = color ? (float) value / property.type().full : (float) value;
      } else if (indices.count < 2
          && (property.name().equals("vertex1") || property.name().equals("vertex2"))) {
        indices.values[indices.count++] = value;
      }
    }
  }

  private void readList(Values list, double length, PlyHeader.Type type) {
    if (!(length >= 0 && length <= (binary ? data.remaining() / type.bytes : lines.words()))) {
      throw new IllegalArgumentException(
          (binary ? "" : lines.place() + ": ")
              + "a list claims "
              + (long) length
              + " values, which are not there");
    }
    list.count = (int) length;
    if (list.values.length < list.count) {
      list.values = new double[list.count];
    }
    for (int i = 0; i < list.count; i++) {
      list.values[i] = value(type);
    }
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

  private static boolean isIndexList(Property property) {
    return property.lengthType() != null && property.name().startsWith("vertex_ind");
  }

  private static IllegalArgumentException cutShort() {
    return new IllegalArgumentException("the file is cut short here");
  }
}
