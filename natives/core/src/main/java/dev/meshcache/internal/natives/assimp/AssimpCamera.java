package dev.meshcache.internal.natives.assimp;

/**
 * A camera, placed relative to the node of the same name.
 *
 * @param horizontalFov in radians; the whole angle from some importers, and half of it from others
 * @param orthographicWidth half the width of the view, or 0 for a perspective camera
 */
public record AssimpCamera(
    String name,
    Vector position,
    Vector lookAt,
    Vector up,
    float horizontalFov,
    float aspect,
    float near,
    float far,
    float orthographicWidth) {
  public record Vector(float x, float y, float z) {}
}
