package dev.meshcache.loader.internal.importer.geometry;

import dev.meshcache.PrimitiveData;
import java.util.List;
import org.joml.Vector3dc;

/**
 * What a {@link MeshBuilder} made.
 *
 * @param primitives with the materials' numbers that the faces had; none if nothing can be drawn
 * @param origin what was taken from every position, and so must be added by a node. It is exact as
 *     floats, and zero for all but far-away meshes
 */
public record BuiltMesh(List<PrimitiveData> primitives, Vector3dc origin) {}
