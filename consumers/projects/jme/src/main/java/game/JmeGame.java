package game;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Quad;
import com.jme3.system.AppSettings;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.Version;
import org.lwjgl.opengl.GL11;

/** Draws red, loads on the render thread unless it has loaded "first", then draws green. */
public final class JmeGame extends SimpleApplication {
  private static boolean loadFirst;
  private Material material;
  private int frame;

  private JmeGame() {
    super(new AppState[0]);
  }

  public static void main(String[] args) {
    loadFirst = args[0].equals("first");
    if (loadFirst) {
      Assets.load();
    }
    AppSettings settings = new AppSettings(true);
    settings.setAudioRenderer(null);
    JmeGame game = new JmeGame();
    game.setSettings(settings);
    game.setShowSettings(false);
    game.start();
  }

  @Override
  public void simpleInitApp() {
    material = new Material(assetManager, "Common/MatDefs/Misc/Unshaded.j3md");
    Geometry square = new Geometry("square", new Quad(100, 100));
    square.setMaterial(material);
    guiNode.attachChild(square);
    System.out.println("LWJGL " + Version.getVersion());
  }

  @Override
  public void update() {
    material.setColor("Color", frame == 0 ? ColorRGBA.Red : ColorRGBA.Green);
    super.update();
    printPixel();
    if (frame++ > 0) {
      stop();
    } else if (!loadFirst) {
      Assets.load();
    }
  }

  // The default waits for a click in a dialog.
  @Override
  public void handleError(String message, Throwable error) {
    new Exception(message, error).printStackTrace();
    System.exit(1);
  }

  private static void printPixel() {
    ByteBuffer pixel = BufferUtils.createByteBuffer(4);
    GL11.glReadPixels(50, 50, 1, 1, GL11.GL_RGBA, GL11.GL_UNSIGNED_BYTE, pixel);
    System.out.printf("drew %02x%02x%02x%n", pixel.get(0), pixel.get(1), pixel.get(2));
  }
}
