package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_RGBA32F;
import static org.lwjgl.opengl.GL33C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_BUFFER;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glTexBuffer;
import static org.lwjgl.opengl.GL33C.glUniform1i;

import dev.meshcache.Model;
import dev.meshcache.Skin;
import dev.meshcache.query.Pose;
import java.util.IdentityHashMap;

/**
 * Loops each skinned model's first animation, and hands joint matrices to the shader. They go
 * through a buffer texture, since OpenGL 3.3 promises uniforms for only 64 of them.
 */
final class Animator {
  private static final int JOINTS_UNIT = 3;

  private final int buffer = glGenBuffers();
  // Instances are drawn one after another, so a model's copies take turns with one pose.
  private final IdentityHashMap<Model, Pose> poses = new IdentityHashMap<>();
  private float[] matrices = new float[16];
  private double seconds;

  Animator(Program program) {
    glUniform1i(program.uniform("jointMatrices"), JOINTS_UNIT);
    upload();
    glActiveTexture(GL_TEXTURE0 + JOINTS_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, glGenTextures());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer);
    glActiveTexture(GL_TEXTURE0);
  }

  void setTime(double seconds) {
    this.seconds = seconds;
  }

  /** Returns a model's pose this many seconds from now. It is good until the next call. */
  Pose pose(Model model, double ahead) {
    Pose pose = poses.computeIfAbsent(model, Pose::new);
    if (!model.animations().isEmpty()) {
      pose.sample(0, (seconds + ahead) % pose.duration(0));
    }
    return pose;
  }

  void uploadJoints(Pose pose, Skin skin) {
    if (matrices.length < 16 * skin.joints().size()) {
      matrices = new float[16 * skin.joints().size()];
    }
    pose.jointMatrices(skin, matrices, 0);
    upload();
  }

  /** Lets go of every model, since some may have been replaced. */
  void sweep() {
    poses.clear();
  }

  private void upload() {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBufferData(GL_TEXTURE_BUFFER, matrices, GL_STREAM_DRAW);
  }
}
