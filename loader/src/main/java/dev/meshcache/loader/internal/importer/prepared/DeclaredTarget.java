package dev.meshcache.loader.internal.importer.prepared;

import java.util.NavigableMap;

/**
 * A morph target that Assimp knows only as an ordinary mesh of the {@link #HIDDEN_NODE}.
 *
 * @param mesh that mesh's name
 * @param weight the weight at rest
 * @param relative whether the mesh holds displacements, and not positions
 * @param keys the animated weight, by second
 */
public record DeclaredTarget(
    String mesh, float weight, boolean relative, NavigableMap<Double, Float> keys) {
  /** The name of a node that is left out of the model. */
  public static final String HIDDEN_NODE = "meshcache-morph-targets";
}
