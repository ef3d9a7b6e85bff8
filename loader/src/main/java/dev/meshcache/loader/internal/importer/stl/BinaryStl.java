package dev.meshcache.loader.internal.importer.stl;

import dev.meshcache.Material;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.geometry.Faces;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.StaticScene;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Reads a binary STL file where it lies.
 *
 * <pre>
 * file:  header 80 bytes | count u32 | facet...
 * facet: normal 3 f32 | corners 9 f32 | colour u16
 * </pre>
 */
final class BinaryStl {
  private static final int COUNT_OFFSET = 80;
  private static final int HEADER_BYTES = 84;
  private static final int FACET_BYTES = 50;
  private static final int VECTOR_BYTES = 3 * Float.BYTES;

  private BinaryStl() {}

  private record Corners(ByteBuffer facets, int count) implements Values {
    @Override
    public int components() {
      return 3;
    }

    @Override
    public double get(int corner, int axis) {
      int at = corner / 3 * FACET_BYTES + (corner % 3 + 1) * VECTOR_BYTES;
      return facets.getFloat(at + axis * Float.BYTES);
    }
  }

  /** Returns the size that a file has if it is binary. */
  static long claimedBytes(ByteBuffer bytes) {
    return HEADER_BYTES + claimedFacets(bytes) * FACET_BYTES;
  }

  static ModelData read(SourceFiles source, ByteBuffer bytes) {
    int count = countFacets(source, bytes);
    ByteBuffer facets =
        bytes.slice(HEADER_BYTES, count * FACET_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    Workspace workspace = new Workspace(source, new ParserBudget(source));
    Faces faces = new Faces(workspace);
    for (int corner = 0; corner < 3 * count; corner += 3) {
      faces.corner(corner).corner(corner + 1).corner(corner + 2).endPolygon(0);
    }
    MeshBuilder mesh = new MeshBuilder(workspace, new Corners(facets, 3 * count), faces);
    mesh.normals(Layer.perFace(Values.ofFloats(facets, 3, FACET_BYTES)));
    FacetColors colors = new FacetColors(bytes.slice(0, COUNT_OFFSET), facets, FACET_BYTES);
    boolean colored = colors.anyOwn();
    if (colored) {
      mesh.colors(Layer.perFace(colors));
    }
    Material material = colored ? MaterialSet.WHITE : MaterialSet.plain("", colors.whole(), null);
    StaticScene scene = new StaticScene(source);
    scene.place(scene.addRoot(), "", mesh.build(), only -> material);
    return scene.finish();
  }

  private static long claimedFacets(ByteBuffer bytes) {
    return bytes.limit() < HEADER_BYTES ? 0 : Integer.toUnsignedLong(bytes.getInt(COUNT_OFFSET));
  }

  private static int countFacets(SourceFiles source, ByteBuffer bytes) {
    long claimed = claimedFacets(bytes);
    if (bytes.limit() < HEADER_BYTES + FACET_BYTES && claimed == 0) {
      throw new IllegalArgumentException("has no triangles");
    }
    int room = (bytes.limit() - HEADER_BYTES) / FACET_BYTES;
    if (claimed > room) {
      throw new IllegalArgumentException(
          "is cut short, or is no STL file: its header claims "
              + claimed
              + " triangles, which need "
              + claimedBytes(bytes)
              + " bytes, but it has "
              + bytes.limit());
    }
    if (claimed != 0 && claimed < room) {
      source.warn("the header counts " + claimed + " triangles, but there is room for " + room);
    }
    // A writer that streams cannot go back to fill in the count.
    return claimed == 0 ? room : (int) claimed;
  }
}
