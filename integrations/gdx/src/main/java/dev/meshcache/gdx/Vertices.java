package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.math.Vector3;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.VertexLayout;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A geometry's vertices as interleaved floats, without their bones. The position comes first, and
 * the normal, if there is one, second.
 */
final class Vertices {
  static final int NORMAL = 3;

  private final List<VertexAttribute> attributes = new ArrayList<>();
  private final boolean flat;
  private final float[] values;
  private VertexLayout layout = VertexLayout.EMPTY;

  Vertices(Geometry geometry, MeshKey key, boolean triangles) {
    boolean stored = key.lit() && geometry.attribute("NORMAL") != null;
    flat = key.lit() && triangles && !stored;
    add("POSITION", VertexAttribute.Position());
    if (stored || flat) {
      add("NORMAL", VertexAttribute.Normal());
    }
    if (stored && geometry.attribute("TANGENT") != null) {
      add("TANGENT", new VertexAttribute(Usage.Tangent, 4, ShaderProgram.TANGENT_ATTRIBUTE));
    }
    // Not packed: libGDX moves vertices as floats, which costs a packed alpha its last bit.
    int color =
        geometry.attribute("COLOR_0") == null
            ? -1
            : add("COLOR_0", VertexAttribute.ColorUnpacked());
    int firstUv = stride();
    for (int unit = 0; unit < key.uvs().size(); unit++) {
      add(key.uvs().get(unit).attribute(), VertexAttribute.TexCoords(unit));
    }
    values = new float[Math.multiplyExact(geometry.vertexCount(), stride())];
    geometry.copyVerticesTo(layout, FloatBuffer.wrap(values), 0);

    morph(geometry, key.morphWeights(), "POSITION", 0);
    if (stored) {
      morph(geometry, key.morphWeights(), "NORMAL", NORMAL);
    }
    if (color >= 0) {
      encodeColors(color);
    }
    for (int unit = 0; unit < key.uvs().size(); unit++) {
      key.uvs().get(unit).apply(values, firstUv + 2 * unit, stride());
    }
  }

  List<VertexAttribute> attributes() {
    return attributes;
  }

  /** Returns the number of floats in a vertex. */
  int stride() {
    return layout.stride() / Float.BYTES;
  }

  float[] values() {
    return values;
  }

  /** Returns whether each triangle needs vertices of its own, with a {@link #faceNormal}. */
  boolean isFlat() {
    return flat;
  }

  void faceNormal(int first, int second, int third, Vector3 out) {
    int a = first * stride();
    int b = second * stride();
    int c = third * stride();
    // In doubles, since the squares of a very small or large model's areas leave a float's range.
    double ux = values[b] - values[a];
    double uy = values[b + 1] - values[a + 1];
    double uz = values[b + 2] - values[a + 2];
    double vx = values[c] - values[a];
    double vy = values[c + 1] - values[a + 1];
    double vz = values[c + 2] - values[a + 2];
    double x = uy * vz - uz * vy;
    double y = uz * vx - ux * vz;
    double z = ux * vy - uy * vx;
    double length = Math.sqrt(x * x + y * y + z * z);
    if (length > 0) {
      out.set((float) (x / length), (float) (y / length), (float) (z / length));
    } else {
      out.set(0, 1, 0);
    }
  }

  private int add(String name, VertexAttribute attribute) {
    int offset = stride();
    attributes.add(attribute);
    layout = layout.with(name, ComponentType.FLOAT, attribute.numComponents, false);
    return offset;
  }

  private void morph(Geometry geometry, List<Float> weights, String name, int offset) {
    int stride = stride();
    for (int target = 0;
        target < Math.min(weights.size(), geometry.morphTargets().size());
        target++) {
      float weight = weights.get(target);
      Attribute deltas = weight == 0 ? null : geometry.morphTargets().get(target).attribute(name);
      for (int vertex = 0; deltas != null && vertex < deltas.count(); vertex++) {
        for (int axis = 0; axis < 3; axis++) {
          values[vertex * stride + offset + axis] += weight * deltas.getFloat(vertex, axis);
        }
      }
    }
  }

  private void encodeColors(int offset) {
    for (int at = offset; at < values.length; at += stride()) {
      for (int channel = at; channel < at + 3; channel++) {
        values[channel] = Srgb.encode(values[channel]);
      }
    }
  }
}
