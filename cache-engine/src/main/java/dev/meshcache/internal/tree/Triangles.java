package dev.meshcache.internal.tree;

/** What a geometry's tree is built from. */
public interface Triangles {
  int count();

  int vertex(int triangle, int corner);

  float coordinate(int vertex, int axis);
}
