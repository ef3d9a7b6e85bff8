package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.VertexAttributes.Usage;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import dev.meshcache.loader.testing.ReferencePose;
import java.nio.FloatBuffer;

/** What an instance hands to a batch, placed as the default shader would place it. */
final class Drawn {
  final Array<Renderable> renderables = new Array<>();
  private final ModelInstance instance;
  private final BoundingBox ofAll = new BoundingBox().inf();
  private final BoundingBox ofTriangles = new BoundingBox().inf();
  private int triangles;
  private double area;

  Drawn(ModelInstance instance) {
    this.instance = instance;
    instance.getRenderables(
        renderables,
        new Pool<>() {
          @Override
          protected Renderable newObject() {
            return new Renderable();
          }
        });
    renderables.forEach(this::add);
  }

  /** Returns whether there are points, lines, or triangles with an area. */
  boolean hasShape() {
    return area > 0 || (triangles == 0 && renderables.notEmpty());
  }

  /** The tolerance is a share of the model's size. */
  void assertMatches(ReferencePose right, double tolerance) {
    assertThat(triangles).as("triangles").isEqualTo(right.triangles());
    if (triangles > 0) {
      double[] min = right.min();
      double[] max = right.max();
      float reach = Math.max(ofTriangles.min.len(), ofTriangles.max.len());
      double slack = tolerance * ofTriangles.min.dst(ofTriangles.max) + 1e-5 * reach;
      assertThat(array(ofTriangles.min)).as("least").containsExactly(min, within(slack));
      assertThat(array(ofTriangles.max)).as("most").containsExactly(max, within(slack));
      assertThat(area)
          .as("area")
          .isCloseTo(right.area(), within(3 * tolerance * right.area() + slack * slack));
    }
    if (ofAll.isValid()) {
      BoundingBox box = instance.calculateBoundingBox(new BoundingBox());
      double slack = 1e-5 * Math.max(ofAll.min.len(), ofAll.max.len());
      assertThat(array(box.min)).as("box").containsExactly(array(ofAll.min), within(slack));
      assertThat(array(box.max)).as("box").containsExactly(array(ofAll.max), within(slack));
    }
  }

  private void add(Renderable renderable) {
    boolean areTriangles = renderable.meshPart.primitiveType == GL20.GL_TRIANGLES;
    Vector3[] corners = new Vector3[3];
    for (int i = 0; i < renderable.meshPart.size; i++) {
      Vector3 corner = corner(renderable, i);
      corners[i % 3] = corner;
      extend(ofAll, corner);
      if (areTriangles) {
        extend(ofTriangles, corner);
      }
      if (areTriangles && i % 3 == 2) {
        triangles++;
        area += corners[1].sub(corners[0]).crs(corner.sub(corners[0])).len() / 2;
      }
    }
  }

  private static Vector3 corner(Renderable renderable, int i) {
    Mesh mesh = renderable.meshPart.mesh;
    FloatBuffer values = mesh.getVerticesBuffer(false);
    // Signed, as parts of libGDX read it.
    short index = mesh.getIndicesBuffer(false).get(renderable.meshPart.offset + i);
    int at = index * mesh.getVertexSize() / 4;
    Vector3 position = new Vector3(values.get(at), values.get(at + 1), values.get(at + 2));
    Vector3 placed = renderable.bones == null ? position : new Vector3();
    for (int a = 0; renderable.bones != null && a < mesh.getVertexAttributes().size(); a++) {
      VertexAttribute attribute = mesh.getVertexAttributes().get(a);
      if (attribute.usage == Usage.BoneWeight) {
        int bone = (int) values.get(at + attribute.offset / 4);
        float weight = values.get(at + attribute.offset / 4 + 1);
        placed.mulAdd(position.cpy().mul(renderable.bones[bone]), weight);
      }
    }
    return placed.mul(renderable.worldTransform);
  }

  private static void extend(BoundingBox box, Vector3 p) {
    box.min.set(Math.min(box.min.x, p.x), Math.min(box.min.y, p.y), Math.min(box.min.z, p.z));
    box.max.set(Math.max(box.max.x, p.x), Math.max(box.max.y, p.y), Math.max(box.max.z, p.z));
  }

  private static double[] array(Vector3 v) {
    return new double[] {v.x, v.y, v.z};
  }
}
