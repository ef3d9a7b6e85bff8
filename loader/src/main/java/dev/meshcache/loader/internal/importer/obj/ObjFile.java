package dev.meshcache.loader.internal.importer.obj;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.geometry.BuiltMesh;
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
import java.util.Set;

/** Reads an OBJ file, with a node for each group or object. */
public final class ObjFile {
  private static final Set<String> IGNORED =
      Set.of(
          ("s vp mg lod bevel c_interp d_interp maplib usemap shadow_obj trace_obj ctech stech"
                  + " cstype deg bmat step parm trim hole scrv sp end con g o")
              .split(" ", -1));

  private final SourceFiles source;
  private final LineReader lines;
  private final ParserBudget budget;
  private final Workspace workspace;
  private final Warnings warnings;
  private final MtlFile materials;
  private final Pool positions;
  private final Pool uvs;
  private final Pool normals;
  private final ValueList colors;
  private final Words vertexColors;
  private final Polypaint paint;
  private final Faces faces;
  private final List<Group> groups = new ArrayList<>();
  private final long[] corner = new long[3];
  private int material = -1;
  private boolean hasElements;
  private boolean hasFreeForms;

  private record Group(String name, int firstFace) {}

  /** The values of one statement, to which corners may refer before they are given. */
  private final class Pool {
    final ValueList values;
    final Words ofCorners = new Words(workspace);

    /** The reference that is most likely to be out of range, and its line. */
    long worst;

    int worstLine;

    Pool(int components, boolean doubles) {
      values = new ValueList(workspace, components, doubles);
    }

    /** Returns an index counted from 0. */
    int resolve(long reference) {
      long index = reference < 0 ? values.count() + reference : reference - 1;
      if ((index < 0 || index >= values.count())
          && (worstLine == 0 || (worst > 0 && (index < 0 || reference > worst)))) {
        worst = reference;
        worstLine = lines.number();
      }
      return index > Integer.MAX_VALUE ? -1 : (int) Math.max(-1, index);
    }

    /** Gives the next corner a value, unless the reference is 0. */
    void refer(long reference) {
      if (reference != 0) {
        ofCorners.padTo(faces.corners(), -1).add(resolve(reference));
      }
    }

    boolean isExceeded() {
      return worstLine > 0 && (worst <= 0 || worst > values.count());
    }
  }

  private ObjFile(SourceFiles source, ByteBuffer text) {
    this.source = source;
    budget = new ParserBudget(source);
    lines = new LineReader(text, true, budget).keeping(Polypaint.KEYWORD);
    workspace = new Workspace(source, budget);
    warnings = new Warnings(source);
    materials = new MtlFile(source, budget);
    positions = new Pool(3, true);
    uvs = new Pool(2, false);
    normals = new Pool(3, false);
    colors = new ValueList(workspace, 3, false);
    vertexColors = new Words(workspace);
    paint = new Polypaint(workspace, warnings);
    faces = new Faces(workspace);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ObjFile file = new ObjFile(source, Encodings.utf8(bytes));
    while (file.lines.next()) {
      file.readLine();
    }
    file.check();
    return file.toModel();
  }

  private void readLine() {
    if (lines.is(0, "v")) {
      readPosition();
    } else if (lines.is(0, "f") || lines.is(0, "fo")) {
      if (readCorners(3)) {
        faces.endPolygon(material);
      }
    } else if (lines.is(0, "vt")) {
      lines.dropComment();
      uvs.values.add(lines.decimal(1)).add(lines.words() == 2 ? 0 : lines.decimal(2));
    } else if (lines.is(0, "vn")) {
      lines.dropComment();
      normals.values.add(lines.decimal(1)).add(lines.decimal(2)).add(lines.decimal(3));
    } else if (lines.is(0, "l")) {
      if (readCorners(2)) {
        faces.endLine(material);
      }
    } else if (lines.is(0, "p")) {
      if (readCorners(1)) {
        faces.endPoints(material);
      }
    } else if (lines.is(0, Polypaint.KEYWORD)) {
      paint.read(lines);
    } else {
      readOther(lines.keyword(0));
    }
  }

  private void readPosition() {
    lines.dropComment();
    int values = lines.words() - 1;
    if (values < 3) {
      throw lines.problem("a vertex needs 3 coordinates, but has " + values);
    }
    paint.endBlock(positions.values.count());
    // A fourth value only weights a curve's control point; three more are a colour.
    if (values >= 6) {
      vertexColors.padTo(positions.values.count(), -1).add(colors.count());
      colors.add(lines.decimal(4)).add(lines.decimal(5)).add(lines.decimal(6));
    }
    if (values > 6 && lines.decimal(7) != 1 && lines.decimal(7) != 255) {
      warnings.once("alpha", () -> lines.place() + ": the alpha of vertex colours is left out");
    }
    positions.values.add(lines.coordinate(1)).add(lines.coordinate(2)).add(lines.coordinate(3));
  }

  /** Returns false if the element has fewer corners than it needs. */
  private boolean readCorners(int least) {
    lines.dropComment();
    hasElements |= lines.words() > 1;
    if (lines.words() <= least) {
      warnings.once("short", () -> lines.place() + ": skipped an element with too few vertices");
      return false;
    }
    if (groups.isEmpty()) {
      startGroup("defaultobject");
    }
    for (int word = 1; word < lines.words(); word++) {
      lines.slashed(word, corner);
      if (least == 3) {
        uvs.refer(corner[1]);
        normals.refer(corner[2]);
      }
      faces.corner(positions.resolve(corner[0]));
    }
    return true;
  }

  private void readOther(String keyword) {
    if (keyword.equals("usemtl")) {
      material = materials.choose(lines.rest(1));
    } else if ((keyword.equals("g") || keyword.equals("o")) && lines.words() > 1) {
      startGroup(lines.rest(1));
    } else if (keyword.equals("mtllib")) {
      materials.read(lines.rest(1));
    } else if (keyword.equals("surf") || keyword.startsWith("curv")) {
      hasFreeForms = true;
      warnings.once("form", () -> lines.place() + ": free-form curves and surfaces are not read");
    } else if (!IGNORED.contains(keyword)) {
      warnings.once(
          "unknown", () -> lines.place() + ": skipped the unknown statement " + lines.quoted(0));
    }
  }

  private void startGroup(String name) {
    LimitChecks.count(source, groups.size() + 1L, "groups");
    budget.spend(ParserBudget.NODE);
    groups.add(new Group(name, faces.count()));
  }

  private void check() {
    int vertices = positions.values.count();
    if (vertices == 0) {
      throw new IllegalArgumentException("has no vertices: no line starts with \"v\"");
    }
    if (hasFreeForms && !hasElements) {
      throw new IllegalArgumentException(
          "has only free-form curves or surfaces, which are not read; export it as polygons");
    }
    if (positions.isExceeded()) {
      throw new IllegalArgumentException(
          "line %s: refers to vertex %s, but the vertices are 1 to %s"
              .formatted(positions.worstLine, positions.worst, vertices));
    }
    if (uvs.isExceeded() || normals.isExceeded()) {
      int line = (uvs.isExceeded() ? uvs : normals).worstLine;
      source.warn("line " + line + ": refers to a texture coordinate or normal that is not there");
    }
  }

  private Layer chooseColors() {
    if (!paint.isEmpty()) {
      // Such a texture is mostly baked from the paint, which would darken it.
      if (colors.count() == 0 && !materials.anyHasTexture()) {
        paint.endBlock(positions.values.count());
        return paint.layer();
      }
      source.warn("the polypaint is not read, since a texture or the vertices give the colours");
    }
    return Layer.indexed(colors, Layer.Per.VERTEX, vertexColors);
  }

  private ModelData toModel() {
    StaticScene scene = new StaticScene(source);
    MeshBuilder mesh = new MeshBuilder(workspace, positions.values, faces).movable();
    mesh.colors(chooseColors());
    if (!hasElements) {
      if (normals.values.count() == positions.values.count()) {
        mesh.normals(Layer.perVertex(normals.values));
      }
      scene.place(-1, "", mesh.buildCloud(-1), none -> MaterialSet.WHITE);
      return scene.finish();
    }
    mesh.normals(Layer.perCorner(normals.values, normals.ofCorners));
    mesh.uvs(Layer.perCorner(uvs.values, uvs.ofCorners));
    int root = scene.addRoot();
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      int end = i + 1 < groups.size() ? groups.get(i + 1).firstFace() : faces.count();
      BuiltMesh built = mesh.build(group.firstFace(), end);
      scene.place(root, group.name(), built, id -> materials.convert(id, scene.textures));
    }
    ModelData model = scene.finish();
    if (model.materials().stream().allMatch(each -> each.baseColorFactor().get(3) == 0)) {
      source.warn("nothing is visible: every material has \"d 0\"");
    }
    return model;
  }
}
