package dev.meshcache.examples;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_BUFFER_SIZE;
import static org.lwjgl.opengl.GL33C.GL_DYNAMIC_DRAW;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glBufferSubData;
import static org.lwjgl.opengl.GL33C.glDeleteBuffers;
import static org.lwjgl.opengl.GL33C.glDisableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGetBufferParameteri;
import static org.lwjgl.opengl.GL33C.glUniform1f;
import static org.lwjgl.opengl.GL33C.glUniform1i;
import static org.lwjgl.opengl.GL33C.glUniform4f;
import static org.lwjgl.opengl.GL33C.glUniformMatrix4fv;
import static org.lwjgl.opengl.GL33C.glVertexAttrib4f;
import static org.lwjgl.opengl.GL33C.glVertexAttribDivisor;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import dev.meshcache.Material;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Skin;
import dev.meshcache.instancing.Fallback;
import dev.meshcache.instancing.Part;
import dev.meshcache.instancing.Pool;
import dev.meshcache.instancing.Renderer;
import dev.meshcache.query.Pose;
import java.nio.ByteBuffer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Draws pools with one instanced call per part, and fallbacks one by one with the same shader. A
 * skinned instance is posed first. Morph targets are not applied.
 */
final class GlRenderer implements Renderer {
  /** Red, green, blue and alpha, each as a share to add to the colour. */
  static final int USER_FLOATS = 4;

  // A record is five vec4 attributes: the columns of the matrix, and the tint.
  private static final int FIRST_RECORD_LOCATION = 8;
  private static final int RECORD_VECTORS = 5;
  private static final int BASE_COLOR_UNIT = 0;
  private static final int NORMAL_UNIT = 2;
  private static final Material DEFAULT_MATERIAL = Material.ofColor("", 0.6f, 0.6f, 0.6f, 1);

  private final Program program;
  private final GpuModels models;
  private final Animator animator;
  private final IdentityHashMap<Pool, Integer> recordBuffers = new IdentityHashMap<>();
  private final float[] placement = new float[16];

  GlRenderer(Program program, GpuModels models, Animator animator) {
    this.animator = animator;
    this.program = program;
    this.models = models;
    glUniform1i(program.uniform("baseColorMap"), BASE_COLOR_UNIT);
    glUniform1i(program.uniform("normalMap"), NORMAL_UNIT);
  }

  @Override
  public boolean drawPool(Pool pool) {
    if (!bindRecords(pool)) {
      return false;
    }
    ByteBuffer changed = pool.changedRecords();
    if (changed.hasRemaining()) {
      glBufferSubData(GL_ARRAY_BUFFER, changed.position(), changed);
    }
    for (int i = 0; i < pool.parts().size(); i++) {
      Part part = pool.parts().get(i);
      GpuMesh mesh = bind(part);
      bindRecords(pool);
      for (int vector = 0; vector < RECORD_VECTORS; vector++) {
        int location = FIRST_RECORD_LOCATION + vector;
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(
            location, 4, GL_FLOAT, false, pool.stride(), vector * 4L * Float.BYTES);
        glVertexAttribDivisor(location, 1);
      }
      draw(part, mesh, pool.count(), null);
    }
    return true;
  }

  @Override
  public void drawIndividual(long id, List<Part> parts, float[] values, Fallback reason) {
    // Each copy is ahead by its distance from the middle, so that they do not move in step.
    Pose pose =
        reason == Fallback.SKINNED
            ? animator.pose(parts.get(0).model(), Math.hypot(values[12], values[14]))
            : null;
    for (int i = 0; i < parts.size(); i++) {
      GpuMesh mesh = bind(parts.get(i));
      for (int vector = 0; vector < RECORD_VECTORS; vector++) {
        int at = vector * 4;
        glDisableVertexAttribArray(FIRST_RECORD_LOCATION + vector);
        glVertexAttrib4f(
            FIRST_RECORD_LOCATION + vector,
            values[at],
            values[at + 1],
            values[at + 2],
            values[at + 3]);
      }
      draw(parts.get(i), mesh, 1, pose);
    }
  }

  @Override
  public void release(Pool pool) {
    Integer buffer = recordBuffers.remove(pool);
    if (buffer != null) {
      glDeleteBuffers(buffer);
    }
  }

  /** Binds the pool's buffer on the GPU, or returns false if there is no memory for one. */
  private boolean bindRecords(Pool pool) {
    Integer known = recordBuffers.get(pool);
    int buffer = known == null ? glGenBuffers() : known;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    if (known == null) {
      glBufferData(GL_ARRAY_BUFFER, (long) pool.limit() * pool.stride(), GL_DYNAMIC_DRAW);
      if (glGetBufferParameteri(GL_ARRAY_BUFFER, GL_BUFFER_SIZE) == 0) {
        glDeleteBuffers(buffer);
        return false;
      }
      recordBuffers.put(pool, buffer);
    }
    return true;
  }

  private GpuMesh bind(Part part) {
    Material material = Objects.requireNonNullElse(part.primitive().material(), DEFAULT_MATERIAL);
    List<Float> color = material.baseColorFactor();
    glUniform4f(
        program.uniform("baseColor"), color.get(0), color.get(1), color.get(2), color.get(3));
    // Instances are not sorted, so a blended material is shown as cut out.
    float cutoff =
        switch (material.alphaMode()) {
          case OPAQUE -> 0;
          case MASK -> material.alphaCutoff();
          case BLEND -> 0.1f;
        };
    glUniform1f(program.uniform("alphaCutoff"), cutoff);
    bindTextures(part.model(), material);

    // Levels of detail are other indices over the full geometry's vertices.
    GpuMesh mesh = models.mesh(part.primitive().geometry());
    mesh.bind();
    return mesh;
  }

  private void bindTextures(Model model, Material material) {
    models.use(model);
    boolean colored = models.bind(BASE_COLOR_UNIT, model, material.baseColorTexture(), true);
    glUniform1i(program.uniform("hasBaseColorMap"), colored ? 1 : 0);
    Material.TextureRef normals = material.normalTexture();
    glUniform1f(
        program.uniform("normalScale"),
        normals != null && models.bind(NORMAL_UNIT, model, normals, false) ? normals.scale() : 0);
  }

  private void draw(Part part, GpuMesh mesh, int instances, @Nullable Pose pose) {
    Node node = part.node();
    Skin skin = node.skin();
    boolean skinned = false;
    if (pose != null && skin != null && mesh.hasJoints()) {
      animator.uploadJoints(pose, skin);
      skinned = true;
    }
    glUniform1i(program.uniform("skinned"), skinned ? 1 : 0);
    for (int i = 0; i < part.placementCount(); i++) {
      if (pose != null && !skinned && node.instances().isEmpty()) {
        // A sword follows the hand that holds it.
        pose.worldTransform(node.index(), placement, 0);
      } else {
        part.placement(i, placement, 0);
      }
      glUniformMatrix4fv(program.uniform("placement"), false, placement);
      mesh.draw(part.geometry(), instances);
    }
  }
}
