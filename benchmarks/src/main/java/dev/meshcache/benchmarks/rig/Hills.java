package dev.meshcache.benchmarks.rig;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Texture;
import dev.meshcache.loader.Glb;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.List;

/** A smooth terrain of 40,000 vertices with normals, texture coordinates and colours. */
public final class Hills {
  private Hills() {}

  /** Writes it as a GLB file, whose material has a normal map (without an image) or none. */
  public static Path write(Path file, boolean normalMapped) {
    Material plain = Material.ofColor("", 1, 1, 1, 1);
    TextureRef map = normalMapped ? new TextureRef(Metadata.NONE, 0, 0, 1) : null;
    Material material =
        new Material(
            Metadata.NONE,
            plain.baseColorFactor(),
            null,
            0,
            1,
            null,
            map,
            null,
            null,
            plain.emissiveFactor(),
            plain.alphaMode(),
            0,
            false,
            Metadata.NONE);
    Geometry geometry = geometry(Settings.scaled(200, 20));
    MeshData mesh = new MeshData(Metadata.NONE, List.of(new PrimitiveData(geometry, 0)), List.of());
    Glb.write(
        ModelData.of(geometry).toBuilder()
            .meshes(List.of(mesh))
            .materials(List.of(material))
            .textures(List.of(new Texture(Metadata.NONE, -1, -1)))
            .build()
            .toModel(),
        file);
    return file;
  }

  private static Geometry geometry(int side) {
    int count = side * side;
    FloatBuffer xyz = FloatBuffer.allocate(3 * count);
    FloatBuffer normals = FloatBuffer.allocate(3 * count);
    FloatBuffer uv = FloatBuffer.allocate(2 * count);
    FloatBuffer colors = FloatBuffer.allocate(3 * count);
    IntBuffer indices = IntBuffer.allocate(6 * (side - 1) * (side - 1));
    for (int i = 0; i < count; i++) {
      int column = i % side;
      int row = i / side;
      float x = column * 0.1f;
      float z = row * 0.1f;
      float slopeX = (float) Math.cos(x);
      float slopeZ = (float) Math.cos(z);
      float length = (float) Math.sqrt(slopeX * slopeX + 1 + slopeZ * slopeZ);
      xyz.put(x).put((float) (Math.sin(x) + Math.sin(z))).put(z);
      normals.put(-slopeX / length).put(1 / length).put(-slopeZ / length);
      uv.put((float) column / side).put((float) row / side);
      colors.put(slopeX * slopeX).put(1 / length).put(slopeZ * slopeZ);
      if (column > 0 && row > 0) {
        indices.put(new int[] {i - side - 1, i - 1, i - side, i - side, i - 1, i});
      }
    }
    return Geometry.builder()
        .positions(xyz.array())
        .attribute(Attribute.ofFloats("NORMAL", 3, normals.array()))
        .attribute(Attribute.ofFloats("TEXCOORD_0", 2, uv.array()))
        .attribute(Attribute.ofFloats("COLOR_0", 3, colors.array()))
        .indices(indices.array())
        .build();
  }
}
