package dev.meshcache.jme;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.asset.AssetLoadException;
import com.jme3.bounding.BoundingBox;
import com.jme3.light.DirectionalLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import com.jme3.system.AppSettings;
import com.jme3.system.JmeContext;
import com.jme3.system.JmeSystem;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.FrameBuffer.FrameBufferTarget;
import com.jme3.texture.Image;
import com.jme3.util.BufferUtils;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.lwjgl.opengl.GL11C;

/**
 * A game in a child JVM that saves a close picture of models. Its arguments are the store, the
 * output folder, whether to correct gamma, texture targets joined by commas, and the files.
 */
final class PortraitGame extends SimpleApplication {
  private static final int SIDE = 320;

  private final List<String> args;

  private PortraitGame(List<String> args) {
    super(new AppState[0]);
    this.args = args;
  }

  public static void main(String[] args) {
    PortraitGame game = new PortraitGame(List.of(args));
    game.settings = new AppSettings(true);
    game.settings.setAudioRenderer(null);
    game.settings.setResolution(SIDE, SIDE);
    game.settings.setGammaCorrection(Boolean.parseBoolean(args[2]));
    game.start(JmeContext.Type.OffscreenSurface);
  }

  @Override
  public void simpleInitApp() {
    FrameBuffer canvas = new FrameBuffer(SIDE, SIDE, 1);
    canvas.addColorTarget(FrameBufferTarget.newTarget(Image.Format.RGBA8));
    canvas.setDepthTarget(FrameBufferTarget.newTarget(Image.Format.Depth));
    viewPort.setOutputFrameBuffer(canvas);
    viewPort.setBackgroundColor(ColorRGBA.Blue);
    cam.setLocation(new Vector3f(-2.5f, 2, 6));
    cam.lookAt(Vector3f.ZERO, Vector3f.UNIT_Y);
    rootNode.addLight(
        new DirectionalLight(new Vector3f(1, -2, -3).normalize(), ColorRGBA.White.mult(2)));
    CachedModelLoader.setRenderer(assetManager, renderer);
    for (String name : args.get(3).split(",", -1)) {
      TextureTarget target = TextureTarget.valueOf(name);
      System.out.println(
          "supports " + target + ": " + CachedModelLoader.supports(renderer, target));
      ImportOptions options = ImportOptions.DEFAULT.withTextures(target);
      try (ModelCache cache =
          ModelCache.builder(Path.of(args.get(0))).importOptions(options).open()) {
        for (String file : args.subList(4, args.size())) {
          show(CachedModelLoader.toSpatial(assetManager, cache.loadModel(Path.of(file))));
          save(canvas, Path.of(args.get(1), name, Path.of(file).getFileName() + ".png"));
        }
      } catch (AssetLoadException e) {
        System.out.println(e.getMessage());
      }
    }
    System.exit(0);
  }

  @Override
  public void handleError(String message, Throwable cause) {
    new AssertionError(message, cause).printStackTrace();
    System.exit(1);
  }

  private void show(Spatial model) {
    BoundingBox box = (BoundingBox) model.getWorldBound();
    float scale = 2 / Math.max(box.getXExtent(), Math.max(box.getYExtent(), box.getZExtent()));
    model.setLocalTranslation(box.getCenter().mult(-scale));
    model.setLocalScale(scale);
    rootNode.detachAllChildren();
    rootNode.attachChild(model);
    rootNode.updateLogicalState(0);
    rootNode.updateGeometricState();
    renderManager.renderViewPort(viewPort, 0);
  }

  private void save(FrameBuffer canvas, Path png) {
    ByteBuffer pixels = BufferUtils.createByteBuffer(4 * SIDE * SIDE);
    renderer.readFrameBuffer(canvas, pixels);
    if (GL11C.glGetError() != GL11C.GL_NO_ERROR) {
      throw new IllegalStateException("OpenGL reported an error before " + png);
    }
    try {
      Files.createDirectories(png.getParent());
      try (OutputStream out = Files.newOutputStream(png)) {
        JmeSystem.writeImageFile(out, "png", pixels, SIDE, SIDE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
