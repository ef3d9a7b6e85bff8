package dev.meshcache.jme;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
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
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.lwjgl.opengl.GL11C;

/** A game for a child JVM that draws models one by one, on blue, and then exits. */
abstract class Studio extends SimpleApplication {
  private static final int BLUE = 0xFF0000;

  private final int side;
  private final FrameBuffer canvas;
  private final ByteBuffer pixels;

  Studio(int side) {
    super(new AppState[0]);
    this.side = side;
    canvas = new FrameBuffer(side, side, 1);
    pixels = BufferUtils.createByteBuffer(4 * side * side);
  }

  abstract void shoot();

  void open(boolean gammaCorrection) {
    settings = new AppSettings(true);
    settings.setAudioRenderer(null);
    settings.setResolution(side, side);
    settings.setGammaCorrection(gammaCorrection);
    start(JmeContext.Type.OffscreenSurface);
  }

  @Override
  public void simpleInitApp() {
    canvas.addColorTarget(FrameBufferTarget.newTarget(Image.Format.RGBA8));
    canvas.setDepthTarget(FrameBufferTarget.newTarget(Image.Format.Depth));
    viewPort.setOutputFrameBuffer(canvas);
    viewPort.setBackgroundColor(ColorRGBA.Blue);
    rootNode.addLight(
        new DirectionalLight(new Vector3f(1, -2, -3).normalize(), ColorRGBA.White.mult(2)));
    CachedModelLoader.setRenderer(assetManager, renderer);
    shoot();
    System.exit(0);
  }

  @Override
  public void handleError(String message, Throwable cause) {
    new AssertionError(message, cause).printStackTrace();
    System.exit(1);
  }

  /** Centres a model, and makes its longest side 4. */
  static Spatial fitted(Spatial model) {
    if (model.getWorldBound() instanceof BoundingBox box) {
      float half = Math.max(box.getXExtent(), Math.max(box.getYExtent(), box.getZExtent()));
      float scale = half > 0 ? 2 / half : 1;
      model.setLocalTranslation(box.getCenter().mult(-scale));
      model.setLocalScale(scale);
    }
    return model;
  }

  void draw(Spatial model) {
    rootNode.detachAllChildren();
    rootNode.attachChild(model);
    rootNode.updateLogicalState(0);
    rootNode.updateGeometricState();
    renderManager.renderViewPort(viewPort, 0);
    renderer.readFrameBuffer(canvas, pixels.clear());
    renderer.postFrame();
    if (GL11C.glGetError() != GL11C.GL_NO_ERROR) {
      throw new IllegalStateException("OpenGL reported an error in " + model.getName());
    }
  }

  boolean showsAnything() {
    return IntStream.range(0, side * side).anyMatch(i -> (pixels.getInt(4 * i) & 0xFFFFFF) != BLUE);
  }

  /** Returns the colours of the last drawing, row by row from the top. */
  int[] picture() {
    return IntStream.range(0, side * side)
        .map(i -> pixels.getInt(4 * ((side - 1 - i / side) * side + i % side)) & 0xFFFFFF)
        .toArray();
  }

  void save(Path png) {
    try {
      Files.createDirectories(png.getParent());
      try (OutputStream out = Files.newOutputStream(png)) {
        JmeSystem.writeImageFile(out, "png", pixels, side, side);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
