package dev.meshcache.loader.internal.importer.obj;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Checks an OBJ file and writes it again in plain form. Assimp silently skips indented lines, and
 * vertices such as {@code v .5 0 0} or those with an alpha, which shifts every later index.
 */
public final class ObjFile implements Corrections {
  private static final String LIBRARY = PreparedFile.STEM + ".mtl";
  private static final Set<String> IGNORED =
      Set.of(
          "s",
          "vp",
          "mg",
          "lod",
          "bevel",
          "c_interp",
          "d_interp",
          "maplib",
          "usemap",
          "shadow_obj",
          "trace_obj",
          "ctech",
          "stech",
          "cstype",
          "deg",
          "bmat",
          "step",
          "parm",
          "trim",
          "hole",
          "scrv",
          "sp",
          "end",
          "con",
          "g",
          "o",
          "usemtl",
          "mtllib");

  /** Assimp refuses a group of more than about 22 million corners. */
  private static final int GROUP_CORNERS = 20_000_000;

  /** Assimp keeps three lists of indices for each face, before it makes the face proper. */
  private static final int ELEMENT_BYTES = 3 * ParserBudget.FACE;

  private final SourceFiles source;
  private final ByteBuffer text;
  private final GrowingBuffer out;
  private final ParserBudget budget;
  private final MtlFile materials;
  private final Map<String, String> names = new HashMap<>();
  private final Set<String> warned = new HashSet<>();

  /** The numbers of positions, texture coordinates and normals. */
  private final int[] totals = new int[3];

  private int groups;
  private int corners;
  private String group = "";
  private boolean hasElements;
  private boolean hasFreeForms;
  private boolean choosesMaterials;

  private ObjFile(SourceFiles source, ByteBuffer text) {
    this.source = source;
    this.text = text;
    this.out = new GrowingBuffer(text.limit());
    this.budget = new ParserBudget(source);
    this.materials = new MtlFile(source, budget);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ObjFile file = new ObjFile(source, Encodings.utf8(bytes));
    return SceneConverter.read(source, file.prepare(), file);
  }

  @Override
  public Map<String, String> realNames(AssimpScene scene) {
    return names;
  }

  @Override
  public boolean namesMeshes() {
    return false;
  }

  @Override
  public MaterialCorrections materials() {
    return materials;
  }

  private PreparedFile prepare() {
    out.text("mtllib " + LIBRARY + "\n");
    GrowingBuffer normals = new GrowingBuffer(0);
    copyVertices(normals);
    budget.spend(((double) totals[0] + totals[1] + totals[2]) * ParserBudget.ATTRIBUTE);
    if (totals[0] == 0) {
      throw new IllegalArgumentException("has no vertices: no line starts with \"v\"");
    }
    if (hasFreeForms && !hasElements) {
      throw new IllegalArgumentException(
          "has only free-form curves or surfaces, which are not read; export it as polygons");
    }
    if (hasElements || totals[2] == totals[0]) {
      out.put(normals.bytes());
    }
    if (hasElements) {
      copyElements();
    }
    names.putAll(materials.realNames());
    return new PreparedFile(
        "OBJ", "obj", out.bytes(), Map.of(LIBRARY, materials.finish(choosesMaterials)));
  }

  private void copyVertices(GrowingBuffer normals) {
    LineReader lines = new LineReader(text, true);
    while (lines.next()) {
      if (lines.is(0, "v")) {
        position(lines);
      } else if (lines.is(0, "vt")) {
        lines.dropComment();
        copy(lines, "vt", lines.words() == 2 ? 1 : 2, out);
        out.text(lines.words() == 2 ? " 0\n" : "\n");
        totals[1]++;
      } else if (lines.is(0, "vn")) {
        lines.dropComment();
        copy(lines, "vn", 3, normals);
        normals.put('\n');
        totals[2]++;
      } else if (isElement(lines)) {
        hasElements |= lines.words() > 1;
        // Each vertex of a line or of a set of points makes a face.
        int corner = lines.is(0, "l") || lines.is(0, "p") ? ParserBudget.FACE : 0;
        int attributes = 1 + Math.min(1, totals[1]) + Math.min(1, totals[2]);
        corner += attributes * ParserBudget.ATTRIBUTE;
        budget.spend(ELEMENT_BYTES + (lines.words() - 1.0) * corner);
      } else {
        other(lines);
      }
    }
  }

  private void position(LineReader lines) {
    lines.dropComment();
    int values = lines.words() - 1;
    if (values < 3) {
      throw lines.problem("a vertex needs 3 coordinates, but has " + values);
    }
    for (int word = 1; word <= 3; word++) {
      if (!Float.isFinite((float) lines.decimal(word))) {
        throw lines.problem("the coordinate " + lines.quoted(word) + " is not a finite number");
      }
    }
    // A fourth value only weights a curve's control point; three more are a colour.
    copy(lines, "v", values >= 6 ? 6 : 3, out);
    out.put('\n');
    totals[0]++;
  }

  private void other(LineReader lines) {
    String keyword = lines.keyword(0);
    choosesMaterials |= keyword.equals("usemtl");
    if (keyword.equals("mtllib")) {
      materials.read(lines.rest(1));
    } else if (keyword.equals("surf") || keyword.startsWith("curv")) {
      hasFreeForms = true;
      warnOnce("free-form", lines, "free-form curves and surfaces are not read");
    } else if (!IGNORED.contains(keyword)) {
      warnOnce("unknown", lines, "skipped the unknown statement " + lines.quoted(0));
    }
  }

  private void copyElements() {
    LineReader lines = new LineReader(text, true);
    int[] seen = new int[3];
    String material = "";
    while (lines.next()) {
      if (lines.is(0, "v")) {
        seen[0]++;
      } else if (lines.is(0, "vt")) {
        seen[1]++;
      } else if (lines.is(0, "vn")) {
        seen[2]++;
      } else if (isElement(lines)) {
        if (corners > GROUP_CORNERS) {
          startGroup(group);
        }
        corners += lines.words() - 1;
        element(lines, seen);
      } else if ((lines.is(0, "g") || lines.is(0, "o")) && lines.words() > 1) {
        startGroup(lines.rest(1));
      } else if (lines.is(0, "usemtl")) {
        // A change of material starts a mesh.
        String next = lines.rest(1);
        budget.spend(next.equals(material) ? 0 : ParserBudget.MESH);
        material = next;
        out.text("usemtl " + materials.use(material) + "\n");
      }
    }
  }

  /** Assimp cuts an object's name at a space, and mixes up objects of one name. */
  private void startGroup(String name) {
    LimitChecks.count(source, ++groups, "groups");
    budget.spend(ParserBudget.NODE + ParserBudget.MESH);
    names.put("group" + groups, name);
    out.text("g group" + groups + "\n");
    group = name;
    corners = 0;
  }

  private void element(LineReader lines, int[] seen) {
    lines.dropComment();
    boolean face = lines.is(0, "f") || lines.is(0, "fo");
    if (lines.words() < (face ? 4 : lines.is(0, "l") ? 3 : 2)) {
      warnOnce("short", lines, "skipped an element with too few vertices");
      return;
    }
    out.put(face ? 'f' : lines.is(0, "l") ? 'l' : 'p');
    long[] corner = new long[3];
    for (int word = 1; word < lines.words(); word++) {
      lines.slashed(word, corner);
      int position = resolve(corner, seen, 0);
      if (position == 0) {
        throw lines.problem(
            "refers to vertex " + corner[0] + ", but the vertices are 1 to " + totals[0]);
      }
      out.put(' ').digits(position);
      if (face) {
        int uv = resolve(corner, seen, 1);
        int normal = resolve(corner, seen, 2);
        if ((uv == 0 && corner[1] != 0) || (normal == 0 && corner[2] != 0)) {
          warnOnce("range", lines, "refers to a texture coordinate or normal that is not there");
        }
        if (uv != 0) {
          out.put('/').digits(uv);
        }
        if (normal != 0) {
          out.text(uv == 0 ? "//" : "/").digits(normal);
        }
      }
    }
    out.put('\n');
  }

  /** Returns an index counted from 1, or 0 if it is absent or out of range. */
  private int resolve(long[] corner, int[] seen, int kind) {
    long index = corner[kind] < 0 ? seen[kind] + corner[kind] + 1 : corner[kind];
    return index < 1 || index > totals[kind] ? 0 : (int) index;
  }

  private void warnOnce(String kind, LineReader lines, String message) {
    if (warned.add(kind)) {
      source.warn(lines.place() + ": " + message);
    }
  }

  private static boolean isElement(LineReader lines) {
    return lines.is(0, "f") || lines.is(0, "l") || lines.is(0, "p") || lines.is(0, "fo");
  }

  private static void copy(LineReader lines, String keyword, int values, GrowingBuffer to) {
    to.text(keyword);
    for (int word = 1; word <= values; word++) {
      lines.copyDecimal(word, to);
    }
  }
}
