package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.IndexLists;
import dev.meshcache.loader.internal.importer.collada.document.Source;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import dev.meshcache.loader.internal.importer.collada.document.Tokens;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The faces of a {@code <mesh>}, and the values at their corners. */
final class Shape {
  static final Set<String> PRIMITIVES =
      Set.of("triangles", "polylist", "polygons", "lines", "linestrips", "tristrips", "trifans");

  /** The most sets of texture coordinates, and of colours. */
  private static final int MAX_SETS = 8;

  /**
   * The faces that a material is bound to. Its number is theirs in {@link #faces}.
   *
   * @param uvSets the file's number for each of their sets of texture coordinates
   */
  record Slot(String symbol, List<Integer> uvSets) {}

  final Faces faces;
  final List<Slot> slots = new ArrayList<>();
  final Source positions;

  private final Document document;
  private final Sources sources;
  private final Element mesh;
  private final Map<Slot, Integer> slotNumbers = new HashMap<>();
  private final Map<String, CornerValues> columns = new HashMap<>();
  private final CornerValues points;

  /** The inputs of the primitive that is being read, positions first. */
  private final List<Input> inputs = new ArrayList<>();

  /** Its current list of indices, {@link #stride} for each corner. */
  private final Words list;

  private int stride;

  private record Input(String semantic, int offset, int count, int base, CornerValues column) {}

  Shape(Document document, Sources sources, Element mesh) {
    this.document = document;
    this.sources = sources;
    this.mesh = mesh;
    faces = new Faces(document.workspace);
    list = new Words(document.workspace);
    points = new CornerValues(document.workspace);
    positions = sources.numbers(mesh.child("vertices").input("POSITION"), 3);
    points.include(positions);
    for (Element primitive : mesh.children()) {
      if (PRIMITIVES.contains(primitive.tag())) {
        read(primitive);
      }
    }
  }

  /** Returns a builder that has the faces and all their attributes. */
  MeshBuilder builder() {
    MeshBuilder builder = new MeshBuilder(document.workspace, allPositions(), faces);
    Layer normals = layer("NORMAL", 0);
    Layer tangents = layer("TANGENT", 0);
    Layer bitangents = layer("BINORMAL", 0);
    if (normals != null) {
      builder.normals(normals);
    }
    if (tangents != null && bitangents != null) {
      builder.tangents(tangents, bitangents);
    }
    for (int set = 0; set < MAX_SETS; set++) {
      Optional.ofNullable(layer("TEXCOORD", set)).ifPresent(builder::uvs);
      Optional.ofNullable(layer("COLOR", set)).ifPresent(builder::colors);
    }
    return builder;
  }

  /** Returns the mesh's positions, and then those of any further {@code <vertices>}. */
  Values allPositions() {
    return points.values();
  }

  @Nullable Layer layer(String semantic, int set) {
    CornerValues column = columns.get(semantic + set);
    return column == null ? null : column.layer();
  }

  private void read(Element primitive) {
    int slot = readInputs(primitive);
    int count = document.count(primitive, "count", -1);
    int before = faces.count();
    Tokens sizes = document.tokens(primitive.child("vcount"));
    boolean open = false;
    for (IndexLists lists = document.indexLists(primitive); lists.next(); ) {
      int corners = readList(lists.tokens(), primitive);
      switch (primitive.tag()) {
        case "polygons" -> {
          if (open && lists.isHole()) {
            faces.startHole();
          } else if (open) {
            faces.endPolygon(slot);
          }
          open = corners > 0 || (open && lists.isHole());
          addCorners(0, corners, primitive);
        }
        case "polylist" -> addPolygons(corners, sizes, slot, primitive);
        case "linestrips" -> {
          addCorners(0, corners, primitive);
          faces.endLine(slot);
        }
        default -> addRun(corners, slot, primitive);
      }
    }
    if (open) {
      faces.endPolygon(slot);
    }
    int found = faces.count() - before;
    // SketchUp counts its lines wrongly, and strips and fans have no count of faces.
    if (found < count && (primitive.is("triangles") || primitive.is("polylist"))) {
      String claim = "<" + primitive.tag() + "> claims " + count + " faces, but has " + found;
      throw document.problem(primitive, claim);
    }
  }

  /** Returns the number of the primitive's slot. */
  private int readInputs(Element primitive) {
    inputs.clear();
    stride = 1;
    Map<String, Integer> seen = new HashMap<>();
    List<Integer> uvSets = new ArrayList<>();
    for (Element input : primitive.children("input")) {
      int offset = document.count(input, "offset", 0);
      stride = Math.max(stride, offset + 1);
      List<Element> given = List.of(input);
      if (input.get("semantic").equals("VERTEX")) {
        Element vertices = document.findNear(mesh, "vertices", input.get("source"));
        given = document.visit(vertices.exists() ? vertices : firstVertices());
      }
      for (Element each : given) {
        addInput(each, offset, seen, uvSets);
      }
    }
    Slot slot = new Slot(primitive.get("material"), uvSets);
    if (slotNumbers.putIfAbsent(slot, slots.size()) == null) {
      slots.add(slot);
    }
    return slotNumbers.getOrDefault(slot, 0);
  }

  private Element firstVertices() {
    document.visit(mesh);
    return mesh.child("vertices");
  }

  private void addInput(
      Element input, int offset, Map<String, Integer> seen, List<Integer> uvSets) {
    String semantic =
        switch (input.get("semantic")) {
          case "POSITION", "NORMAL", "TEXCOORD", "COLOR", "TANGENT", "BINORMAL" ->
              input.get("semantic");
          case "UV" -> "TEXCOORD";
          case "TEXTANGENT" -> "TANGENT";
          case "TEXBINORMAL" -> "BINORMAL";
          default -> "";
        };
    if (semantic.isEmpty()) {
      return;
    }
    boolean isUv = semantic.equals("TEXCOORD");
    boolean isPosition = semantic.equals("POSITION");
    Source source = sources.numbers(input, isUv ? 2 : 3);
    if (source.count() == 0 && !isPosition) {
      if (!sources.of(input).exists()) {
        document.warnings.once("source " + input.get("source") + " is not in the file");
      }
      return;
    }
    int set = seen.merge(semantic, 1, Integer::sum) - 1;
    if (set >= MAX_SETS) {
      document.warnings.once("only the first " + MAX_SETS + " sets of " + semantic + " are kept");
    } else if (set == 0 || isUv || semantic.equals("COLOR")) {
      CornerValues column =
          isPosition
              ? points
              : columns.computeIfAbsent(
                  semantic + set, key -> new CornerValues(document.workspace));
      Input added = new Input(semantic, offset, source.count(), column.include(source), column);
      inputs.add(isPosition ? 0 : inputs.size(), added);
      if (isUv) {
        uvSets.add((int) document.number(input, "set", set));
      }
    }
  }

  /** Reads a list of indices, and returns the number of its corners. */
  private int readList(Tokens tokens, Element primitive) {
    list.clear();
    while (tokens.next()) {
      list.add(tokens.integer());
    }
    if (list.size() > 0 && (inputs.isEmpty() || !inputs.get(0).semantic().equals("POSITION"))) {
      throw document.problem(primitive, "<" + primitive.tag() + "> has no positions");
    }
    if (list.size() % stride != 0) {
      throw tokens.problem("a list has " + list.size() + " indices, but a corner takes " + stride);
    }
    return list.size() / stride;
  }

  private void addPolygons(int corners, Tokens sizes, int slot, Element primitive) {
    for (int first = 0; first < corners; ) {
      int size = sizes.next() ? sizes.integer() : -1;
      if (size < 0 || size > corners - first) {
        throw document.problem(primitive, "<vcount> does not add up to " + corners + " corners");
      }
      addCorners(first, first + size, primitive);
      faces.endPolygon(slot);
      first += size;
    }
  }

  /** Adds triangles or lines that follow one another, or a strip or fan. */
  private void addRun(int corners, int slot, Element primitive) {
    boolean fan = primitive.is("trifans");
    if (fan || primitive.is("tristrips")) {
      for (int i = 0; i + 2 < corners; i++) {
        addCorner(fan ? 0 : i + i % 2, primitive);
        addCorner(fan ? i + 1 : i + 1 - i % 2, primitive);
        addCorner(i + 2, primitive);
        faces.endPolygon(slot);
      }
      return;
    }
    int size = primitive.is("lines") ? 2 : 3;
    if (corners % size != 0) {
      throw document.problem(primitive, "<" + primitive.tag() + "> ends within a face");
    }
    for (int first = 0; first < corners; first += size) {
      addCorners(first, first + size, primitive);
      faces.endPolygon(slot);
    }
  }

  private void addCorners(int from, int to, Element primitive) {
    for (int corner = from; corner < to; corner++) {
      addCorner(corner, primitive);
    }
  }

  private void addCorner(int corner, Element primitive) {
    int number = faces.corners();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      int index = list.get(corner * stride + input.offset());
      // Writers put -1 where a corner has no such value.
      if (index >= input.count() || (index < 0 && i == 0)) {
        String what = i == 0 ? "vertex" : input.semantic();
        String claim = "<" + primitive.tag() + "> refers to " + what + " " + index;
        throw document.problem(primitive, claim + ", but there are " + input.count());
      } else if (i == 0) {
        faces.corner(input.base() + index);
      } else if (index >= 0) {
        input.column().set(number, input.base() + index);
      }
    }
  }
}
