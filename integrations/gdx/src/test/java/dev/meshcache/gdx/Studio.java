package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Camera;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.g3d.Environment;
import com.badlogic.gdx.graphics.g3d.ModelBatch;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.environment.DirectionalLight;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.collision.BoundingBox;
import com.badlogic.gdx.utils.ScreenUtils;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws with a stock batch. Pictures are 0xRRGGBB values, row by row from the top. */
final class Studio {
  static final int SIDE = 320;
  static final int BACKGROUND = 0x0000FF;

  private final ModelBatch batch = new ModelBatch();
  private final FrameBuffer canvas = new FrameBuffer(Pixmap.Format.RGBA8888, SIDE, SIDE, true);

  /** Draws the square from (0, 0) to (1, 1). */
  int[] front(ModelInstance instance) {
    Camera camera = new OrthographicCamera(1, 1);
    camera.position.set(0.5f, 0.5f, 10);
    return draw(instance, camera);
  }

  /** Scales the instance to fill the picture, and looks at it from up to four sides. */
  boolean showsAnything(ModelInstance instance) {
    BoundingBox box = instance.calculateBoundingBox(new BoundingBox());
    if (box.isValid()) {
      float size = box.getDimensions(new Vector3()).len();
      instance
          .transform
          .scl(size > 0 ? 1 / size : 1)
          .translate(box.getCenter(new Vector3()).scl(-1));
    }
    return Stream.of(
            new Vector3(-2, 2, 5),
            new Vector3(2, -2, -5),
            new Vector3(5, 1, 1),
            new Vector3(-5, -1, -1))
        .anyMatch(
            eye -> {
              Camera camera = new OrthographicCamera(1, 1);
              camera.position.set(eye);
              camera.lookAt(0, 0, 0);
              return shareDrawn(draw(instance, camera)) > 0;
            });
  }

  /** Draws with a white light that shines along the view. */
  int[] draw(ModelInstance instance, Camera camera) {
    camera.update();
    canvas.begin();
    ScreenUtils.clear(0, 0, 1, 1, true);
    batch.begin(camera);
    batch.render(
        instance, new Environment().add(new DirectionalLight().set(Color.WHITE, camera.direction)));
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
}
