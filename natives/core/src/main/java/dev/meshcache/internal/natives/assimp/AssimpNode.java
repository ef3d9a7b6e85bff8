package dev.meshcache.internal.natives.assimp;

import java.nio.FloatBuffer;
import java.util.List;

/**
 * A node of the scene.
 *
 * @param transform its matrix relative to its parent, row by row
 * @param meshes positions in {@link AssimpScene#meshes}, which Assimp has not checked
 */
public record AssimpNode(
    String name, FloatBuffer transform, List<Integer> meshes, List<AssimpNode> children) {}
