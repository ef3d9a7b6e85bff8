package dev.meshcache.loader.internal.importer.ply;

import dev.meshcache.Material;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.geometry.BuiltMesh;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.ply.PlyHeader.Element;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.StaticScene;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads a PLY file as one mesh, with a material for each texture. */
public final class PlyFile {
  private final SourceFiles source;
  private final Workspace workspace;
  private final PlyRecords records;
  private final PlyHeader header;
  private final Element vertex;
  private final ValueList positions;
  private final ValueList normals;
  private final ValueList colors;
  private final Faces faces;

  /** Those of vertices and those of corners, in the file's order. */
  private final ValueList uvs;

  private final Words cornerUvs;
  private final Words faceColors;
  private final boolean hasNormals;
  private final boolean hasUvs;
  private final boolean hasColors;
  private int firstVertexUv;

  private PlyFile(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    ParserBudget budget = new ParserBudget(source);
    workspace = new Workspace(source, budget);
    records = new PlyRecords(bytes, workspace, budget);
    header = records.header;
    vertex = header.element("vertex");
    hasNormals = vertex.hasSlot(PlyHeader.NORMAL);
    hasUvs = vertex.hasSlot(PlyHeader.UV);
    hasColors = vertex.hasSlot(PlyHeader.COLOR);
    // Text may have more digits than the float that it is declared as.
    boolean doubles =
        header.order == null
            || vertex.properties().stream()
                .anyMatch(p -> p.slot() >= 0 && p.slot() < 3 && p.type() != PlyHeader.Type.FLOAT32);
    positions = new ValueList(workspace, 3, doubles);
    normals = new ValueList(workspace, 3, false);
    colors = new ValueList(workspace, 4, false);
    uvs = new ValueList(workspace, 2, false);
    faces = new Faces(workspace);
    cornerUvs = new Words(workspace);
    faceColors = new Words(workspace);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    return new PlyFile(source, bytes).toModel();
  }

  private ModelData toModel() {
    if (vertex.count() == 0) {
      throw new IllegalArgumentException("has no vertices");
    }
    if (!vertex.hasSlot(0) || !vertex.hasSlot(1)) {
      throw new IllegalArgumentException("has vertices without the properties x and y");
    }
    LimitChecks.decodedBytes(source, vertex.count() * 3 * Float.BYTES);
    for (Element element : header.elements) {
      if (element.count() > 0 && !element.properties().isEmpty()) {
        readAll(element);
      }
    }
    warnOfLosses();
    MeshBuilder mesh = new MeshBuilder(workspace, positions, faces).movable();
    mesh.normals(Layer.perVertex(normals));
    mesh.uvs(
        cornerUvs.size() == 0 || faces.corners() == 0
            ? new Layer(uvs, Layer.Per.VERTEX, each -> hasUvs ? firstVertexUv + each : -1)
            : new Layer(uvs, Layer.Per.CORNER, this::uvOfCorner));
    if (hasColors) {
      mesh.colors(Layer.perVertex(vertexColors()));
    } else if (faces.corners() > 0 && colors.count() > 0) {
      mesh.colors(Layer.indexed(colors, Layer.Per.FACE, faceColors));
    }
    StaticScene scene = new StaticScene(source);
    BuiltMesh built = faces.corners() == 0 ? mesh.buildCloud(0) : mesh.build();
    scene.place(-1, "", built, texture -> material(texture, scene.textures));
    return scene.finish();
  }

  private void readAll(Element element) {
    boolean colored = !hasColors && element.hasSlot(PlyHeader.COLOR);
    boolean ends = element.hasSlot(PlyHeader.ENDS) && element.hasSlot(PlyHeader.ENDS + 1);
    if (element.name().equals("face") && !element.hasSlot(PlyHeader.INDEX_LIST)) {
      throw new IllegalArgumentException("has faces without the list vertex_indices");
    }
    if (element.name().equals("vertex") && positions.count() > 0) {
      throw new IllegalArgumentException("has the element vertex twice");
    }
    Runnable add =
        switch (element.name()) {
          case "vertex" -> this::addVertex;
          case "face" -> () -> addFace(colored);
          case "edge" -> () -> addEdge(ends, colored);
          case "tristrips" -> this::addStrips;
          default -> () -> {};
        };
    records.start();
    for (long i = 0; i < element.count(); i++) {
      try {
        records.next(element);
        add.run();
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(element.name() + " " + i + ": " + e.getMessage(), e);
      }
    }
  }

  private void addVertex() {
    if (positions.count() == 0) {
      firstVertexUv = uvs.count();
    }
    positions.add(records.values, 0);
    if (hasNormals) {
      normals.add(records.values, PlyHeader.NORMAL);
    }
    if (hasUvs) {
      uvs.add(records.values, PlyHeader.UV);
    }
    if (hasColors) {
      colors.add(records.values, PlyHeader.COLOR);
    }
  }

  private void addFace(boolean colored) {
    int count = records.indices.size();
    if (count > 0 && records.uvs.size() == 2 * count) {
      cornerUvs.padTo(faces.corners(), -1);
      for (int i = 0; i < 2 * count; i += 2) {
        cornerUvs.add(uvs.count());
        uvs.add(Float.intBitsToFloat(records.uvs.get(i)));
        uvs.add(Float.intBitsToFloat(records.uvs.get(i + 1)));
      }
    }
    addCorners(colored);
    double texture = records.values[PlyHeader.TEXTURE];
    faces.endPolygon(
        texture >= 0 && texture < Math.max(1, header.textures.size()) ? (int) texture : -1);
  }

  private void addEdge(boolean ends, boolean colored) {
    if (ends) {
      records.indices.add(PlyRecords.index(records.values[PlyHeader.ENDS]));
      records.indices.add(PlyRecords.index(records.values[PlyHeader.ENDS + 1]));
    }
    addCorners(colored);
    faces.endLine(0);
  }

  private void addCorners(boolean colored) {
    if (colored) {
      faceColors.padTo(faces.count(), -1).add(colors.count());
      colors.add(records.values, PlyHeader.COLOR);
    }
    for (int i = 0; i < records.indices.size(); i++) {
      addCorner(i);
    }
  }

  private void addStrips() {
    int length = 0;
    for (int i = 0; i < records.indices.size(); i++) {
      length = records.indices.get(i) < 0 ? 0 : length + 1;
      if (length >= 3) {
        int odd = (length + 1) % 2;
        addCorner(i - 2 + odd);
        addCorner(i - 1 - odd);
        addCorner(i);
        faces.endPolygon(0);
      }
    }
  }

  private void addCorner(int position) {
    int index = records.indices.get(position);
    if (index < 0 || index >= vertex.count()) {
      throw new IllegalArgumentException(
          "refers to vertex " + index + ", but the vertices are 0 to " + (vertex.count() - 1));
    }
    faces.corner(index);
  }

  /** Converters of LAS files put colours of 8 bits into 16, which would be all but black. */
  private Values vertexColors() {
    float full = PlyHeader.Type.UINT8.full;
    for (PlyHeader.Property property : vertex.properties()) {
      full = property.slot() == PlyHeader.COLOR ? property.type().full : full;
    }
    float gain = full / PlyHeader.Type.UINT8.full;
    if (gain <= 1) {
      return colors;
    }
    for (int color = 0; color < colors.count(); color++) {
      for (int channel = 0; channel < 3; channel++) {
        if (colors.get(color, channel) > PlyHeader.Type.UINT8.full / full) {
          return colors;
        }
      }
    }
    return new Brightened(colors, colors.count(), colors.components(), gain);
  }

  private record Brightened(Values dim, int count, int components, float gain) implements Values {
    @Override
    public double get(int color, int channel) {
      return Math.min(1, dim.get(color, channel) * gain);
    }
  }

  private int uvOfCorner(int corner) {
    int own = corner < cornerUvs.size() ? cornerUvs.get(corner) : -1;
    return own >= 0 || !hasUvs ? own : firstVertexUv + faces.vertex(corner);
  }

  private void warnOfLosses() {
    Element face = header.element("face");
    String surplus = records.surplus();
    if (surplus != null) {
      source.warn(surplus + ": skipped data past what the header counts");
    }
    if (header.textures.size() > 1 && !face.hasSlot(PlyHeader.TEXTURE)) {
      source.warn("only the first of " + header.textures.size() + " textures is used");
    }
    if (hasColors && face.count() > 0 && face.hasSlot(PlyHeader.COLOR)) {
      source.warn("the colours of faces are not read, since the vertices have their own");
    }
    header.losses.forEach(source::warn);
    for (String unread : List.of("material", "range_grid", "multi_texture_face")) {
      if (header.element(unread).count() > 0) {
        source.warn("the element " + unread + " is not read");
      }
    }
  }

  private Material material(int number, TextureSet textures) {
    if (number < 0 || number >= header.textures.size()) {
      return MaterialSet.WHITE;
    }
    return MaterialSet.textured(
        textures.add(header.textures.get(number), textures::file, TextureSet.REPEATING));
  }
}
