package game;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.Version;

/** Draws red, loads on the render thread unless it has loaded "first", then draws green. */
public final class GdxGame extends ApplicationAdapter {
  private static boolean loadFirst;
  private int frame;

  public static void main(String[] args) {
    loadFirst = args[0].equals("first");
    if (loadFirst) {
      Assets.load();
    }
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.disableAudio(true);
    new Lwjgl3Application(new GdxGame(), config);
    System.out.println("LWJGL " + Version.getVersion());
  }

  @Override
  public void render() {
    ShapeRenderer shapes = new ShapeRenderer();
    shapes.begin(ShapeRenderer.ShapeType.Filled);
    shapes.setColor(frame == 0 ? Color.RED : Color.GREEN);
    shapes.rect(0, 0, 100, 100);
    shapes.end();
    shapes.dispose();
    printPixel();
    if (frame++ > 0) {
      Gdx.app.exit();
    } else if (!loadFirst) {
      Assets.load();
    }
  }

  private static void printPixel() {
    ByteBuffer pixel = BufferUtils.createByteBuffer(4);
    Gdx.gl.glReadPixels(50, 50, 1, 1, GL20.GL_RGBA, GL20.GL_UNSIGNED_BYTE, pixel);
    System.out.printf("drew %02x%02x%02x%n", pixel.get(0), pixel.get(1), pixel.get(2));
  }
}
