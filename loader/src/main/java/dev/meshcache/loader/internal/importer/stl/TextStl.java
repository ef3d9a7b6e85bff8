package dev.meshcache.loader.internal.importer.stl;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.StaticScene;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads an STL file in text, with a node for each solid. Line ends matter only after a name. */
final class TextStl {
  private final SourceFiles source;
  private final LineReader lines;
  private final ParserBudget budget;
  private final Workspace workspace;
  private final ValueList positions;
  private final ValueList normals;
  private final Faces faces;
  private final List<Solid> solids = new ArrayList<>();
  private String name = "";
  private int corners = 3;
  private boolean open;

  private record Solid(String name, int firstFace) {}

  private TextStl(SourceFiles source, ByteBuffer text) {
    this.source = source;
    budget = new ParserBudget(source);
    lines = new LineReader(text, false, budget);
    workspace = new Workspace(source, budget);
    positions = new ValueList(workspace, 3, true);
    normals = new ValueList(workspace, 3, false);
    faces = new Faces(workspace);
  }

  static ModelData read(SourceFiles source, ByteBuffer text) {
    return new TextStl(source, text).toModel();
  }

  private ModelData toModel() {
    while (lines.next()) {
      for (int word = 0; word < lines.words(); word++) {
        if (lines.is(word, "vertex")) {
          word = readVertex(word);
        } else if (lines.is(word, "facet") && !(word > 0 && lines.is(word - 1, "end"))) {
          word = startFacet(word);
        } else if (lines.is(word, "solid") || lines.is(word, "endsolid")) {
          word = endSolid(word);
        }
      }
    }
    requireWhole();
    if (faces.count() == 0) {
      throw new IllegalArgumentException("has no triangles");
    }
    if (open) {
      source.warn("ends without \"endsolid\", so it may be cut short");
    }
    MeshBuilder mesh = new MeshBuilder(workspace, positions, faces).movable();
    mesh.normals(Layer.perFace(normals));
    StaticScene scene = new StaticScene(source);
    int root = scene.addRoot();
    for (int i = 0; i < solids.size(); i++) {
      Solid solid = solids.get(i);
      int end = i + 1 < solids.size() ? solids.get(i + 1).firstFace() : faces.count();
      scene.place(
          root, solid.name(), mesh.build(solid.firstFace(), end), none -> MaterialSet.WHITE);
    }
    return scene.finish();
  }

  // These take the position of a keyword, and return that of the last word that they read.

  private int readVertex(int keyword) {
    if (++corners > 3) {
      throw lines.problem("a facet has more than 3 vertices");
    }
    faces.corner(positions.count());
    for (int axis = 1; axis <= 3; axis++) {
      positions.add(lines.coordinate(keyword + axis));
    }
    if (corners == 3) {
      faces.endPolygon(0);
    }
    return keyword + 3;
  }

  private int startFacet(int keyword) {
    requireWhole();
    if (!open) {
      LimitChecks.count(source, solids.size() + 1L, "solids");
      budget.spend(ParserBudget.NODE);
      solids.add(new Solid(name, faces.count()));
      open = true;
    }
    corners = 0;
    boolean given = lines.is(keyword + 1, "normal") && keyword + 2 < lines.words();
    for (int axis = 0; axis < 3; axis++) {
      normals.add(given ? lines.decimal(keyword + 2 + axis) : 0);
    }
    return given ? keyword + 4 : keyword;
  }

  private int endSolid(int keyword) {
    requireWhole();
    open = false;
    int word = keyword;
    while (word + 1 < lines.words()
        && !(lines.is(word + 1, "facet") && lines.is(word + 2, "normal"))) {
      word++;
    }
    name = word + 1 == lines.words() ? lines.rest(keyword + 1) : "";
    return word;
  }

  private void requireWhole() {
    if (corners < 3) {
      throw lines.problem("a facet ends after " + corners + " of its 3 vertices");
    }
  }
}
