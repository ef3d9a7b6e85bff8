package dev.meshcache.loader.internal.importer.fbx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Model;
import dev.meshcache.loader.testing.ReferencePose;
import org.joml.Vector3d;

/** Where the points of a model's nodes are. */
final class Places {
  private Places() {}

  /** Returns where a point within a node is at some time. */
  static Vector3d place(Model model, double seconds, String node, double x, double y, double z) {
    return ReferencePose.at(model.toData(), seconds)
        .world(node)
        .transformPosition(new Vector3d(x, y, z));
  }

  static void assertAt(Vector3d actual, double x, double y, double z) {
    assertThat(new double[] {actual.x, actual.y, actual.z})
        .containsExactly(new double[] {x, y, z}, within(5e-3));
  }
}
