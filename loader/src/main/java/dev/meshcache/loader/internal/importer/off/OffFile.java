package dev.meshcache.loader.internal.importer.off;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.ply.PlainPly;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Checks an OFF file and writes it again as {@link PlainPly}. Assimp's own OFF reader drops faces
 * of more than nine vertices, bends indices that are out of range, and refuses point clouds.
 */
public final class OffFile {
  private OffFile() {}

  private record Header(String kind, int dimensions, long vertices, long faces) {}

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ByteBuffer text = Encodings.utf8(bytes);
    LineReader lines = new LineReader(text, false);
    Header header = header(lines);
    if ((double) header.vertices() + (double) header.faces() > text.limit()) {
      throw new IllegalArgumentException(
          "is cut short: its header claims "
              + header.vertices()
              + " vertices and "
              + header.faces()
              + " faces, but it has "
              + text.limit()
              + " bytes");
    }
    LimitChecks.decodedBytes(source, header.vertices() * 3 * Float.BYTES);
    boolean vertexColors = header.kind().contains("c");
    boolean faceColors = !vertexColors && hasFaceColors(text);
    PlainPly out =
        new PlainPly(
            source,
            header.vertices(),
            header.kind().contains("N"),
            header.kind().contains("st"),
            vertexColors || faceColors);
    for (long i = 0; i < header.vertices(); i++) {
      advance(lines, "vertex", i, header.vertices());
      out.vertex(vertex(lines, header));
    }
    for (long i = 0; i < header.faces(); i++) {
      advance(lines, "face", i, header.faces());
      face(lines, out, faceColors);
    }
    if (lines.next()) {
      source.warn(lines.place() + ": skipped data past what the header counts");
    }
    return out.toModel(source, "OFF", null);
  }

  private static Header header(LineReader lines) {
    if (!lines.next()) {
      throw new IllegalArgumentException("has no vertices");
    }
    lines.dropComment();
    String first = lines.keyword(0);
    int off = first.indexOf("off");
    List<Long> counts = new ArrayList<>();
    if (off < 0 ? !first.matches("\\d+") : !first.matches("(st)?c?n?4?n?off\\d{0,18}")) {
      throw new IllegalArgumentException("does not start with \"OFF\"");
    }
    if (lines.is(1, "binary")) {
      throw new IllegalArgumentException("is binary OFF, which is not read; save it as text");
    }
    // Only its case tells N, for normals, from n, for a stated dimension.
    String prefix = lines.word(0).substring(0, Math.max(off, 0));
    boolean sized = prefix.endsWith("n") && lines.word(0).contains("OFF");
    String kind = first.substring(0, prefix.length() - (sized ? 1 : 0)).replace('n', 'N');
    // The ModelNet data set has no line end between the keyword and the counts.
    if (off >= 0 && off + 3 < first.length()) {
      counts.add(Long.parseLong(first.substring(off + 3)));
    }
    int word = off < 0 ? 0 : 1;
    while (true) {
      while (word < lines.words()) {
        counts.add(lines.count(word++));
      }
      if (counts.size() >= (sized ? 3 : 2)) {
        break;
      }
      advance(lines, "count", counts.size(), 3);
      word = 0;
    }
    long dimensions = sized ? counts.remove(0) : 3;
    if (dimensions < 1 || dimensions > 3) {
      throw lines.problem("has " + dimensions + " dimensions, not 1 to 3");
    }
    return new Header(kind, (int) dimensions, counts.get(0), counts.get(1));
  }

  private static boolean hasFaceColors(ByteBuffer text) {
    LineReader lines = new LineReader(text, false);
    long vertices = header(lines).vertices();
    for (long i = 0; lines.next(); i++) {
      lines.dropComment();
      if (i >= vertices && lines.words() - 1 - lines.count(0) >= 3) {
        return true;
      }
    }
    return false;
  }

  private static float[] vertex(LineReader lines, Header header) {
    float[] values = PlainPly.blankVertex();
    int word = header.dimensions();
    double weight = header.kind().contains("4") ? lines.decimal(word++) : 1;
    for (int axis = 0; axis < header.dimensions(); axis++) {
      values[axis] = (float) (lines.decimal(axis) / weight);
    }
    for (int axis = 0; axis < 3 && header.kind().contains("N"); axis++) {
      values[PlainPly.NORMAL + axis] = (float) lines.decimal(word++);
    }
    int end = lines.words();
    if (header.kind().contains("st")) {
      end = Math.max(word, end - 2);
      values[PlainPly.UV] = (float) lines.decimal(end);
      values[PlainPly.UV + 1] = (float) lines.decimal(end + 1);
    }
    if (header.kind().contains("c")) {
      color(lines, word, end, values);
    }
    return values;
  }

  private static void face(LineReader lines, PlainPly out, boolean colored) {
    long count = lines.count(0);
    if (count >= lines.words()) {
      throw lines.problem("a face claims " + count + " vertices, but has " + (lines.words() - 1));
    }
    double[] indices = new double[(int) count];
    Arrays.setAll(indices, i -> lines.decimal(i + 1));
    float[] color = colored ? PlainPly.blankVertex() : null;
    if (color != null) {
      color(lines, indices.length + 1, lines.words(), color);
    }
    try {
      out.face(indices, indices.length, null, color);
    } catch (IllegalArgumentException e) {
      throw lines.problem(String.valueOf(e.getMessage()));
    }
  }

  /** Reads three or four values, from 0 to 1 or from 0 to 255. */
  private static void color(LineReader lines, int from, int to, float[] values) {
    int count = to - from < 3 ? 0 : Math.min(to - from, 4);
    double largest = 0;
    for (int i = 0; i < count; i++) {
      largest = Math.max(largest, lines.decimal(from + i));
    }
    for (int i = 0; i < count; i++) {
      values[PlainPly.COLOR + i] = (float) lines.decimal(from + i) / (largest > 1 ? 255 : 1);
    }
  }

  private static void advance(LineReader lines, String kind, long index, long total) {
    if (!lines.next()) {
      throw new IllegalArgumentException(
          "is cut short: it ends before " + kind + " " + (index + 1) + " of " + total);
    }
    lines.dropComment();
  }
}
