package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4d;

/** An object or a build: a range of faces, and the objects that it holds. */
final class ModelObject {
  final String name;
  final InstanceGraph.Item item;
  final List<Use> components = new ArrayList<>();
  int firstFace;
  int endFace;

  /** A component or an item of the build. */
  record Use(String key, Matrix4d matrix) {}

  ModelObject(String name, InstanceGraph.Item item) {
    this.name = name;
    this.item = item;
  }
}
