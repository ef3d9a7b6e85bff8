package dev.meshcache.internal.natives.lwjgl.assimp;

import dev.meshcache.internal.natives.assimp.AssimpMesh;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIAnimMesh;
import org.lwjgl.assimp.AIBone;
import org.lwjgl.assimp.AIFace;
import org.lwjgl.assimp.AIMesh;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/** Describes Assimp's meshes by views of their arrays. */
final class MeshViews {
  private MeshViews() {}

  static AssimpMesh of(AIMesh mesh, Function<AIString, String> text) {
    long at = mesh.address();
    int count = mesh.mNumVertices();
    long faces = MemoryUtil.memGetAddress(at + AIMesh.MFACES);
    return new AssimpMesh(
        text.apply(mesh.mName()),
        mesh.mMaterialIndex(),
        count,
        vectors(at + AIMesh.MVERTICES, count),
        vectors(at + AIMesh.MNORMALS, count),
        vectors(at + AIMesh.MTANGENTS, count),
        vectors(at + AIMesh.MBITANGENTS, count),
        sets(
            at + AIMesh.MTEXTURECOORDS,
            Assimp.AI_MAX_NUMBER_OF_TEXTURECOORDS,
            count,
            AssimpMesh.VECTOR_BYTES),
        sets(
            at + AIMesh.MCOLORS, Assimp.AI_MAX_NUMBER_OF_COLOR_SETS, count, AssimpMesh.COLOR_BYTES),
        new FaceArray(faces, faces == MemoryUtil.NULL ? 0 : mesh.mNumFaces()),
        Pointers.list(mesh.mBones(), bone -> bone(AIBone.create(bone), text)),
        Pointers.list(mesh.mAnimMeshes(), target -> target(AIAnimMesh.create(target), text)));
  }

  private static AssimpMesh.Bone bone(AIBone bone, Function<AIString, String> text) {
    return new AssimpMesh.Bone(
        text.apply(bone.mName()),
        Pointers.matrix(bone.mOffsetMatrix()),
        Pointers.arrayOrEmpty(
            bone.address() + AIBone.MWEIGHTS, bone.mNumWeights(), AssimpMesh.Bone.WEIGHT_BYTES));
  }

  private static AssimpMesh.Target target(AIAnimMesh target, Function<AIString, String> text) {
    int count = target.mNumVertices();
    return new AssimpMesh.Target(
        text.apply(target.mName()),
        target.mWeight(),
        count,
        vectors(target.address() + AIAnimMesh.MVERTICES, count),
        vectors(target.address() + AIAnimMesh.MNORMALS, count));
  }

  private static @Nullable ByteBuffer vectors(long field, int count) {
    return Pointers.array(field, count, AssimpMesh.VECTOR_BYTES);
  }

  /** Returns the streams of a fixed number of slots, any of which may be empty. */
  private static List<ByteBuffer> sets(long field, int slots, int count, int elementBytes) {
    List<ByteBuffer> sets = new ArrayList<>();
    for (int slot = 0; slot < slots; slot++) {
      ByteBuffer set =
          Pointers.array(field + (long) slot * PointerBuffer.POINTER_SIZE, count, elementBytes);
      if (set != null) {
        sets.add(set);
      }
    }
    return sets;
  }

  private record FaceArray(long first, int count) implements AssimpMesh.Faces {
    @Override
    public int size(int face) {
      long at = address(face);
      return indices(at) == MemoryUtil.NULL ? 0 : AIFace.nmNumIndices(at);
    }

    @Override
    public int index(int face, int corner) {
      Objects.checkIndex(corner, size(face));
      return MemoryUtil.memGetInt(indices(address(face)) + (long) Integer.BYTES * corner);
    }

    private long address(int face) {
      return first + (long) AIFace.SIZEOF * Objects.checkIndex(face, count);
    }

    private static long indices(long face) {
      return MemoryUtil.memGetAddress(face + AIFace.MINDICES);
    }
  }
}
