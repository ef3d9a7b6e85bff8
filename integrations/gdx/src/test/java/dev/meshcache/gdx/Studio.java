package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.ScreenUtils;
import java.util.stream.IntStream;

/** Draws with a stock batch. Pictures are 0xRRGGBB values, row by row from the top. */
final class Studio {
  static final int SIDE = 320;
  static final int BACKGROUND = 0x0000FF;

  private final ModelBatch batch = new ModelBatch();
  private final FrameBuffer canvas = new FrameBuffer(Pixmap.Format.RGBA8888, SIDE, SIDE, true);

  /** Draws the square from (0, 0) to (1, 1), with a white light that shines along the view. */
  int[] front(ModelInstance instance) {
    Camera camera = new OrthographicCamera(1, 1);
    camera.position.set(0.5f, 0.5f, 10);
    return draw(instance, camera, new Environment().add(light(1, 0, 0, -1)));
  }

  /** Scales the instance to fill the picture, and draws it from above and aside. */
  int[] portrait(ModelInstance instance) {
    BoundingBox box = instance.calculateBoundingBox(new BoundingBox());
    Vector3 sides = box.getDimensions(new Vector3());
    float size = Math.max(sides.x, Math.max(sides.y, sides.z));
    if (box.isValid() && size > 0) {
      instance.transform.idt().scl(1 / size).translate(box.getCenter(new Vector3()).scl(-1));
    }
    Camera camera = new OrthographicCamera(1.5f, 1.5f);
    camera.position.set(-2, 2, 5);
    camera.lookAt(0, 0, 0);
    Environment lights = new Environment().add(light(0.7f, 1, -2, -3));
    lights.set(new ColorAttribute(ColorAttribute.AmbientLight, 0.4f, 0.4f, 0.4f, 1));
    return draw(instance, camera, lights);
  }

  int[] draw(ModelInstance instance, Camera camera, Environment lights) {
    camera.update();
    canvas.begin();
    ScreenUtils.clear(0, 0, 1, 1, true);
    batch.begin(camera);
    batch.render(instance, lights);
    batch.end();
    Pixmap read = Pixmap.createFromFrameBuffer(0, 0, SIDE, SIDE);
    canvas.end();
    assertThat(Gdx.gl.glGetError()).as("OpenGL's error").isEqualTo(GL20.GL_NO_ERROR);
    int[] pixels = new int[SIDE * SIDE];
    for (int y = 0; y < SIDE; y++) {
      read.getPixels().asIntBuffer().get((SIDE - 1 - y) * SIDE, pixels, y * SIDE, SIDE);
    }
    read.dispose();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] >>>= 8;
    }
    return pixels;
  }

  /** Returns the colour of a {@link #front} picture at a point of the model. */
  static int at(int[] picture, double x, double y) {
    return picture[(int) ((1 - y) * SIDE) * SIDE + (int) (x * SIDE)];
  }

  static double shareDrawn(int[] picture) {
    return IntStream.of(picture).filter(p -> p != BACKGROUND).count() / (double) picture.length;
  }

  private static DirectionalLight light(float strength, float x, float y, float z) {
    return new DirectionalLight().set(strength, strength, strength, x, y, z);
  }
}
