package dev.meshcache.loader.internal.importer.off;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.StaticScene;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads an OFF file as one mesh. */
public final class OffFile {
  /** The letters come in Geomview's order, or in MeshLab's. */
  private static final String KEYWORD = "((st)?c?n?4?n?|n?c?(st)?)off\\d{0,18}";

  private final SourceFiles source;
  private final LineReader lines;
  private final Header header;
  private final Warnings warnings;
  private final Workspace workspace;
  private final ValueList positions;
  private final ValueList normals;
  private final ValueList uvs;
  private final OffColors colors;
  private final Faces faces;

  /** The colour of each vertex or, if the header gives vertices none, of each face. */
  private final Words colorIndices;

  private boolean colorFirst;

  private record Header(String kind, int dimensions, long vertices, long faces) {
    boolean has(char letter) {
      return kind.indexOf(letter) >= 0;
    }
  }

  private OffFile(SourceFiles source, ParserBudget budget, LineReader lines, Header header) {
    this.source = source;
    this.lines = lines;
    this.header = header;
    warnings = new Warnings(source);
    workspace = new Workspace(source, budget);
    positions = new ValueList(workspace, 3, true);
    normals = new ValueList(workspace, 3, false);
    uvs = new ValueList(workspace, 2, false);
    colors = new OffColors(workspace);
    faces = new Faces(workspace);
    colorIndices = new Words(workspace);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ByteBuffer text = Encodings.utf8(bytes);
    ParserBudget budget = new ParserBudget(source);
    LineReader lines = new LineReader(text, false, budget);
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
    if (header.vertices() == 0) {
      throw new IllegalArgumentException("has no vertices");
    }
    return new OffFile(source, budget, lines, header).toModel();
  }

  private ModelData toModel() {
    for (long i = 0; i < header.vertices(); i++) {
      advance(lines, "vertex", i, header.vertices());
      readVertex();
    }
    for (long i = 0; i < header.faces(); i++) {
      advance(lines, "face", i, header.faces());
      readFace();
    }
    if (lines.next()) {
      source.warn(lines.place() + ": skipped data past what the header counts");
    }
    boolean cloud = faces.corners() == 0;
    MeshBuilder mesh = new MeshBuilder(workspace, positions, faces).movable();
    mesh.normals(Layer.perVertex(normals)).uvs(Layer.perVertex(uvs));
    if (header.has('c')) {
      mesh.colors(Layer.indexed(colors, Layer.Per.VERTEX, colorIndices));
    } else if (!cloud && colors.count() > 0) {
      mesh.colors(Layer.indexed(colors, Layer.Per.FACE, colorIndices));
    }
    StaticScene scene = new StaticScene(source);
    scene.place(-1, "", cloud ? mesh.buildCloud(0) : mesh.build(), none -> MaterialSet.WHITE);
    return scene.finish();
  }

  private static Header header(LineReader lines) {
    if (!lines.next()) {
      throw new IllegalArgumentException("has no vertices");
    }
    lines.dropComment();
    String first = lines.keyword(0);
    int off = first.indexOf("off");
    List<Long> counts = new ArrayList<>();
    if (off < 0 ? !first.matches("\\d+") : !first.matches(KEYWORD)) {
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

  private void readVertex() {
    int word = header.dimensions();
    double weight = header.has('4') ? lines.decimal(word++) : 1;
    for (int axis = 0; axis < 3; axis++) {
      positions.add(axis < header.dimensions() ? lines.decimal(axis) / weight : 0);
    }
    int end = lines.words();
    if (header.has('s')) {
      end = Math.max(header.has('N') ? word + 3 : word, end - 2);
      uvs.add(lines.decimal(end)).add(lines.decimal(end + 1));
    }
    if (header.has('N')) {
      // Of the writers that put N before C, MeshLab's library alone puts the colour first.
      if (positions.count() == 1 && header.kind().startsWith("Nc")) {
        colorFirst = end - word == 7 && !isUnitVector(word);
      }
      for (int axis = 0; axis < 3; axis++) {
        normals.add(lines.decimal((colorFirst ? word + 4 : word) + axis));
      }
      end = colorFirst ? word + 4 : end;
      word += colorFirst ? 0 : 3;
    }
    if (header.has('c')) {
      readColor(positions.count() - 1, word, end);
    }
  }

  private boolean isUnitVector(int from) {
    double square = 0;
    for (int word = from; word < from + 3; word++) {
      square += lines.decimal(word) * lines.decimal(word);
    }
    return Math.abs(square - 1) < 0.1;
  }

  private void readFace() {
    long count = lines.count(0);
    if (count >= lines.words()) {
      throw lines.problem("a face claims " + count + " vertices, but has " + (lines.words() - 1));
    }
    for (int word = 1; word <= (int) count; word++) {
      double index = lines.decimal(word);
      if (!(index >= 0 && index < positions.count())) {
        int last = positions.count() - 1;
        throw lines.problem(
            "refers to vertex " + (long) index + ", but the vertices are 0 to " + last);
      }
      faces.corner((int) index);
    }
    if (!header.has('c')) {
      readColor(faces.count(), (int) count + 1, lines.words());
    } else if (lines.words() > count + 3) {
      warnings.once("the colours of faces are not read, since the vertices have their own");
    }
    faces.endPolygon(0);
  }

  /** Reads three or four values, from 0 to 1 or from 0 to 255. */
  private void readColor(int owner, int from, int to) {
    if (to - from == 1) {
      warnings.once("colours are given as numbers in a colour map, which the file does not hold");
    }
    if (to - from < 3) {
      return;
    }
    colorIndices.padTo(owner, -1).add(colors.count());
    colors.add(lines, from, to - from > 3);
  }

  private static void advance(LineReader lines, String kind, long index, long total) {
    if (!lines.next()) {
      throw new IllegalArgumentException(
          "is cut short: it ends before " + kind + " " + (index + 1) + " of " + total);
    }
    lines.dropComment();
  }
}
