package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_COMPARE_REF_TO_TEXTURE;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_COMPONENT24;
import static org.lwjgl.opengl.GL33C.GL_DEPTH_TEST;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.GL_LINEAR;
import static org.lwjgl.opengl.GL33C.GL_NONE;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE0;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE1;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_COMPARE_MODE;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_MIN_FILTER;
import static org.lwjgl.opengl.GL33C.glActiveTexture;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glClearColor;
import static org.lwjgl.opengl.GL33C.glDrawBuffer;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glFramebufferTexture;
import static org.lwjgl.opengl.GL33C.glGenFramebuffers;
import static org.lwjgl.opengl.GL33C.glGenTextures;
import static org.lwjgl.opengl.GL33C.glReadBuffer;
import static org.lwjgl.opengl.GL33C.glTexImage2D;
import static org.lwjgl.opengl.GL33C.glTexParameteri;
import static org.lwjgl.opengl.GL33C.glUniform1f;
import static org.lwjgl.opengl.GL33C.glUniform1i;
import static org.lwjgl.opengl.GL33C.glViewport;

import dev.meshcache.instancing.Instances;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws a frame of instances in two passes: as the sun sees them, then as the camera does. */
final class Stage {
  static final float FOG_END = 150;
  private static final int SHADOW_TEXELS = 4096;
  private static final float SHADOW_REACH = 60;
  private static final int FRAMES_PER_SWEEP = 600;
  private static final Vector3fc SUN = new Vector3f(-0.7f, 0.62f, 0.35f).normalize();
  private static final Vector3fc SKY = new Vector3f(0.78f, 0.86f, 0.93f);

  private final Program program = new Program();
  private final GpuModels models = new GpuModels();
  private final Animator animator = new Animator(program);
  private final GlRenderer renderer = new GlRenderer(program, models, animator);
  private final Canvas canvas = new Canvas();
  private final int shadowMap = glGenTextures();
  private final int shadowFramebuffer = glGenFramebuffers();
  private final Matrix4f view = new Matrix4f();
  private final Matrix4f sunView =
      new Matrix4f()
          .orthoSymmetric(2 * SHADOW_REACH, 2 * SHADOW_REACH, -SHADOW_REACH, SHADOW_REACH)
          .lookAt(SUN, new Vector3f(), new Vector3f(0, 1, 0));
  private long frames;

  Stage() {
    int target = GL_TEXTURE_2D;
    glBindTexture(target, shadowMap);
    glTexImage2D(
        target,
        0,
        GL_DEPTH_COMPONENT24,
        SHADOW_TEXELS,
        SHADOW_TEXELS,
        0,
        GL_DEPTH_COMPONENT,
        GL_FLOAT,
        0);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(target, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadowMap, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);

    glEnable(GL_DEPTH_TEST);
    glClearColor(SKY.x(), SKY.y(), SKY.z(), 1);
    glUniform1i(program.uniform("shadowMap"), 1);
    glUniform1f(program.uniform("fogEnd"), FOG_END);
    program.set("toShadow", sunView);
    program.set("sun", SUN);
    program.set("sky", SKY);
  }

  /** Sets the moment at which skinned models are shown, in seconds. */
  void setTime(double seconds) {
    animator.setTime(seconds);
  }

  /** Draws the world from a point, looking at the origin from a little above. */
  Canvas draw(Instances world, Vector3fc eye, int width, int height) {
    world.selectLevels(eye.x(), eye.y(), eye.z());

    glBindFramebuffer(GL_FRAMEBUFFER, shadowFramebuffer);
    glViewport(0, 0, SHADOW_TEXELS, SHADOW_TEXELS);
    pass(world, sunView, true);

    canvas.bind(width, height);
    view.setPerspective(0.7f, (float) width / height, 0.5f, 2 * FOG_END)
        .lookAt(eye.x(), eye.y(), eye.z(), 0, 2, 0, 0, 1, 0);
    program.set("eye", eye);
    pass(world, view, false);

    if (++frames % FRAMES_PER_SWEEP == 0) {
      models.sweep();
      animator.sweep();
    }
    return canvas;
  }

  String uploads() {
    return models.summary();
  }

  private void pass(Instances world, Matrix4f viewProjection, boolean shadows) {
    // A texture cannot be read while it is drawn to.
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, shadows ? 0 : shadowMap);
    glActiveTexture(GL_TEXTURE0);
    glUniform1i(program.uniform("shadowPass"), shadows ? 1 : 0);
    program.set("viewProjection", viewProjection);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    world.draw(renderer);
  }
}
