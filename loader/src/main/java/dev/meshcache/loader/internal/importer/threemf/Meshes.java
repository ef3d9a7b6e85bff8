package dev.meshcache.loader.internal.importer.threemf;

import static java.util.Objects.requireNonNull;

import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Words;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.util.Arrays;
import java.util.Map;

/** The vertices and triangles of all objects, with what each corner looks like. */
final class Meshes {
  static final String DRAFT_COLORS = "the colours and materials of 3MF before 1.0 are not read";

  private static final int ABSENT = -1;

  /** The attributes of a triangle, in the order of its values. */
  private static final String[] SLOTS = {"v1", "v2", "v3", "p1", "p2", "p3", "pid"};

  private static final int PROPERTIES = 3;
  private static final int GROUP = 6;

  private final Workspace workspace;
  private final Properties properties;
  private final Warnings warnings;
  private final ValueList positions;
  private final Faces faces;
  private final Words cornerColors;
  private final Words cornerUvs;
  private final double[] point = new double[3];
  private final int[] values = new int[GROUP + 1];
  private String part = "";
  private int firstVertex;
  private int objectGroup;
  private int objectIndex;

  Meshes(Workspace workspace, Properties properties, Warnings warnings) {
    this.workspace = workspace;
    this.properties = properties;
    this.warnings = warnings;
    positions = new ValueList(workspace, 3, true);
    faces = new Faces(workspace);
    cornerColors = new Words(workspace);
    cornerUvs = new Words(workspace);
  }

  /** Starts an object with these attributes, and returns the number of its first face. */
  int start(String ofPart, Map<String, String> object) {
    part = ofPart;
    firstVertex = positions.count();
    objectGroup = object.containsKey("pid") ? Properties.index(object.get("pid")) : ABSENT;
    objectIndex = Properties.index(object.getOrDefault("pindex", "0"));
    return faces.count();
  }

  int faceCount() {
    return faces.count();
  }

  MeshBuilder builder() {
    return new MeshBuilder(workspace, positions, faces)
        .movable()
        .uvs(Layer.perCorner(properties.uvs, cornerUvs))
        .colors(Layer.perCorner(properties.colors, cornerColors));
  }

  void addVertex(XmlTags tags) {
    Arrays.fill(point, Double.NaN);
    while (tags.nextAttribute()) {
      int axis =
          tags.attributeIs("x") ? 0 : tags.attributeIs("y") ? 1 : tags.attributeIs("z") ? 2 : -1;
      if (axis >= 0) {
        point[axis] = tags.number();
      }
    }
    for (double coordinate : point) {
      if (!Float.isFinite((float) coordinate)) {
        throw tags.problem("a vertex needs x, y and z as finite numbers");
      }
    }
    positions.add(point, 0);
  }

  void addTriangle(XmlTags tags) {
    readValues(tags);
    int material = addProperties(3);
    addCorners(tags, 3);
    faces.endPolygon(material);
  }

  void addBeam(XmlTags tags) {
    readValues(tags);
    int material = addProperties(2);
    addCorners(tags, 2);
    faces.endLine(material);
  }

  private void readValues(XmlTags tags) {
    Arrays.fill(values, ABSENT);
    while (tags.nextAttribute()) {
      int slot = slot(tags);
      if (slot >= 0) {
        values[slot] = Properties.index(tags.number());
      } else if (tags.attributeIs("paint_color") || tags.attributeIs("slic3rpe:mmu_segmentation")) {
        warnings.once("colours that were painted in a slicer are not read");
      } else if (tags.attributeIs("colorid") || tags.attributeIs("materialid")) {
        warnings.once(DRAFT_COLORS);
      }
    }
  }

  private static int slot(XmlTags tags) {
    for (int slot = 0; slot < SLOTS.length; slot++) {
      if (tags.attributeIs(SLOTS[slot])) {
        return slot;
      }
    }
    return -1;
  }

  private void addCorners(XmlTags tags, int count) {
    int vertices = positions.count() - firstVertex;
    for (int i = 0; i < count; i++) {
      if (values[i] == ABSENT || values[i] == Properties.INVALID) {
        throw tags.problem(SLOTS[i] + " is absent, or is no number of a vertex");
      }
      if (values[i] >= vertices) {
        throw tags.problem("refers to vertex " + values[i] + ", but there are " + vertices);
      }
      faces.corner(firstVertex + values[i]);
    }
  }

  /** Gives the next corners their colours and coordinates, and returns the face's material. */
  private int addProperties(int count) {
    int id = values[GROUP] == ABSENT ? objectGroup : values[GROUP];
    if (values[PROPERTIES] == ABSENT && objectGroup != ABSENT) {
      id = objectGroup;
      Arrays.fill(values, PROPERTIES, GROUP, objectIndex);
    }
    if (id == ABSENT) {
      return Properties.NO_MATERIAL;
    }
    PropertyGroup group = properties.use(part, id);
    int first = Math.max(0, values[PROPERTIES]);
    boolean even = true;
    for (int i = PROPERTIES; i < PROPERTIES + count; i++) {
      values[i] = values[i] == ABSENT ? first : values[i];
      even &= values[i] == first;
      if (group == null || values[i] >= group.count) {
        warnings.once("triangles refer to materials or colours that are not there, and are white");
        return Properties.NO_MATERIAL;
      }
    }
    if (requireNonNull(group).hasMaterials() && even) {
      return group.firstMaterial + first;
    }
    for (int i = 0; i < count; i++) {
      if (group.firstColor >= 0) {
        cornerColors
            .padTo(faces.corners() + (long) i, -1)
            .add(group.firstColor + values[PROPERTIES + i]);
      }
      if (group.texture != null) {
        cornerUvs.padTo(faces.corners() + (long) i, -1).add(group.firstUv + values[PROPERTIES + i]);
      }
    }
    return group.texture == null ? Properties.VERTEX_COLORS : group.texture.material;
  }
}
