package dev.meshcache.internal.natives.lwjgl.assimp;

import dev.meshcache.internal.natives.assimp.AssimpAnimation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.lwjgl.assimp.AIAnimation;
import org.lwjgl.assimp.AIMeshMorphAnim;
import org.lwjgl.assimp.AIMeshMorphKey;
import org.lwjgl.assimp.AINodeAnim;
import org.lwjgl.assimp.AIQuatKey;
import org.lwjgl.assimp.AIQuaternion;
import org.lwjgl.assimp.AIString;
import org.lwjgl.assimp.AIVector3D;
import org.lwjgl.assimp.AIVectorKey;

/** Describes Assimp's animations by views of their keys. */
final class AnimationViews {
  private AnimationViews() {}

  static AssimpAnimation of(AIAnimation animation, Function<AIString, String> text) {
    return new AssimpAnimation(
        text.apply(animation.mName()),
        animation.mTicksPerSecond(),
        Pointers.list(animation.mChannels(), at -> motion(AINodeAnim.create(at), text)),
        Pointers.list(
            animation.mMorphMeshChannels(), at -> morph(AIMeshMorphAnim.create(at), text)));
  }

  private static AssimpAnimation.Motion motion(AINodeAnim motion, Function<AIString, String> text) {
    long at = motion.address();
    return new AssimpAnimation.Motion(
        text.apply(motion.mNodeName()),
        vectors(at + AINodeAnim.MPOSITIONKEYS, motion.mNumPositionKeys()),
        quaternions(at + AINodeAnim.MROTATIONKEYS, motion.mNumRotationKeys()),
        vectors(at + AINodeAnim.MSCALINGKEYS, motion.mNumScalingKeys()));
  }

  private static AssimpAnimation.Keys vectors(long field, int count) {
    return new AssimpAnimation.Keys(
        Pointers.arrayOrEmpty(field, count, AIVectorKey.SIZEOF),
        AIVectorKey.SIZEOF,
        AIVectorKey.MVALUE + AIVector3D.X);
  }

  private static AssimpAnimation.Keys quaternions(long field, int count) {
    return new AssimpAnimation.Keys(
        Pointers.arrayOrEmpty(field, count, AIQuatKey.SIZEOF),
        AIQuatKey.SIZEOF,
        AIQuatKey.MVALUE + AIQuaternion.X);
  }

  private static AssimpAnimation.Morph morph(
      AIMeshMorphAnim morph, Function<AIString, String> text) {
    List<AssimpAnimation.MorphKey> keys = new ArrayList<>();
    for (int i = 0; i < morph.mNumKeys(); i++) {
      AIMeshMorphKey key = morph.mKeys().get(i);
      int count = key.mNumValuesAndWeights();
      keys.add(
          new AssimpAnimation.MorphKey(
              key.mTime(),
              Pointers.arrayOrEmpty(key.address() + AIMeshMorphKey.MVALUES, count, Integer.BYTES)
                  .asIntBuffer(),
              Pointers.arrayOrEmpty(key.address() + AIMeshMorphKey.MWEIGHTS, count, Double.BYTES)
                  .asDoubleBuffer()));
    }
    return new AssimpAnimation.Morph(text.apply(morph.mName()), keys);
  }
}
