package dev.meshcache.jme;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.tween.action.BlendableAction;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.bounding.BoundingBox;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer.Type;
import com.jme3.scene.control.Control;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.util.BufferUtils;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Reads from a scene graph what the engine would show, whatever the graph's shape. */
final class Spatials {
  // Held, because the logging framework forgets the level of a logger that nobody holds.
  private static final Logger ENGINE_LOG = Logger.getLogger("com.jme3");

  private Spatials() {}

  /** Returns a headless asset manager that does not warn of the audio loaders that it lacks. */
  static AssetManager assets() {
    ENGINE_LOG.setLevel(Level.SEVERE);
    return new DesktopAssetManager(true);
  }

  /** Returns the geometries, ordered by the names of their glTF nodes and then their own. */
  static List<Geometry> geometries(Spatial root) {
    List<Geometry> all = new ArrayList<>();
    root.depthFirstTraversal(
        spatial -> {
          if (spatial instanceof Geometry geometry) {
            all.add(geometry);
          }
        });
    all.sort(Comparator.comparing(Spatials::path));
    return all;
  }

  static String path(Geometry geometry) {
    // For a missing name the engine's loader leaves null.
    return (geometry.getParent().getParent().getName() + "/" + geometry.getName())
        .replace("null", "");
  }

  static <T extends Control> T control(Spatial root, Class<T> type) {
    List<T> found = new ArrayList<>();
    root.depthFirstTraversal(spatial -> found.add(spatial.getControl(type)));
    return found.stream().filter(Objects::nonNull).findFirst().orElse(null);
  }

  static void pose(Spatial root, String clip, double time) {
    // The engine's loader gives each clip to a composer near what it moves.
    List<AnimComposer> all = new ArrayList<>();
    root.depthFirstTraversal(spatial -> all.add(spatial.getControl(AnimComposer.class)));
    AnimComposer composer =
        all.stream()
            .filter(each -> each != null && each.hasAnimClip(clip))
            .findFirst()
            .orElseThrow();
    ((BlendableAction) composer.setCurrentAction(clip)).setTransitionLength(0);
    composer.setTime(time);
    root.updateLogicalState(0);
    root.updateGeometricState();
  }

  /** Returns the positions after skinning and node transforms. */
  static List<Vector3f> worldPositions(Geometry geometry) {
    Mesh mesh = geometry.getMesh();
    Matrix4f[] joints = mesh.isAnimated() ? skinningMatrices(geometry) : null;
    List<Vector3f> positions = new ArrayList<>();
    for (Vector3f position : BufferUtils.getVector3Array(mesh.getFloatBuffer(Type.Position))) {
      Vector3f local = position;
      if (joints != null) {
        local = new Vector3f();
        IndexBuffer indices = IndexBuffer.wrapIndexBuffer(mesh.getBuffer(Type.BoneIndex).getData());
        for (int i = positions.size() * 4; i < positions.size() * 4 + 4; i++) {
          float weight = mesh.getFloatBuffer(Type.BoneWeight).get(i);
          local.addLocal(joints[indices.get(i)].mult(position).multLocal(weight));
        }
      }
      positions.add(geometry.localToWorld(local, null));
    }
    return positions;
  }

  /** Checks that each skinned geometry's bound is the box round its skinned vertices. */
  static void assertBoundedWhereDrawn(String name, Spatial root) {
    for (Geometry geometry : geometries(root)) {
      if (geometry.getMesh().isAnimated()) {
        BoundingBox drawn = new BoundingBox();
        drawn.computeFromPoints(
            BufferUtils.createFloatBuffer(worldPositions(geometry).toArray(new Vector3f[0])));
        BoundingBox bound = (BoundingBox) geometry.getWorldBound();
        assertThat(
                bound.getMin(null).distance(drawn.getMin(null))
                    + bound.getMax(null).distance(drawn.getMax(null)))
            .as("how far off the bound of %s in %s is", geometry.getName(), name)
            .isLessThanOrEqualTo(2e-3f * drawn.getExtent(null).length());
      }
    }
  }

  private static Matrix4f[] skinningMatrices(Spatial spatial) {
    SkinningControl control = spatial.getControl(SkinningControl.class);
    return control == null
        ? skinningMatrices(spatial.getParent())
        : control.getArmature().computeSkinningMatrices();
  }
}
