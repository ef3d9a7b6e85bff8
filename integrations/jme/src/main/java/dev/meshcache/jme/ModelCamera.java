package dev.meshcache.jme;

import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.math.FastMath;
import com.jme3.renderer.Camera;
import com.jme3.scene.control.CameraControl;
import com.jme3.util.clone.Cloner;
import java.io.IOException;

/**
 * Moves a model's camera with its node. The engine's own control shares one camera among all
 * clones, and saves it without its kind of projection. Saved {@code .j3o} files name this class, so
 * it keeps its name.
 */
final class ModelCamera extends CameraControl {
  private static final String PARALLEL = "parallel";

  /** For the engine's importers. */
  ModelCamera() {}

  ModelCamera(dev.meshcache.Camera source) {
    super(convert(source));
  }

  private static Camera convert(dev.meshcache.Camera source) {
    Camera camera = new Camera(1, 1);
    float near = source.znear();
    // The engine has no infinite projection.
    float far = Float.isFinite(source.zfar()) ? source.zfar() : 1000 * near;
    if (source.perspective()) {
      float aspect = source.aspectRatio() > 0 ? source.aspectRatio() : 1;
      camera.setFrustumPerspective(source.yfov() * FastMath.RAD_TO_DEG, aspect, near, far);
    } else {
      camera.setParallelProjection(true);
      camera.setFrustum(near, far, -source.xmag(), source.xmag(), source.ymag(), -source.ymag());
    }
    return camera;
  }

  @Override
  public void cloneFields(Cloner cloner, Object original) {
    super.cloneFields(cloner, original);
    setCamera(cloner.clone(getCamera()));
  }

  @Override
  public void write(JmeExporter exporter) throws IOException {
    super.write(exporter);
    boolean parallel = getCamera() != null && getCamera().isParallelProjection();
    exporter.getCapsule(this).write(parallel, PARALLEL, false);
  }

  @Override
  public void read(JmeImporter importer) throws IOException {
    super.read(importer);
    if (getCamera() != null) {
      getCamera().setParallelProjection(importer.getCapsule(this).readBoolean(PARALLEL, false));
    }
  }
}
