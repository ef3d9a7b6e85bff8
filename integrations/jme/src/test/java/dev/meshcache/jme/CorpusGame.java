package dev.meshcache.jme;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.MorphControl;
import com.jme3.math.FastMath;
import com.jme3.math.Matrix4f;
import com.jme3.math.Transform;
import com.jme3.math.Triangle;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import dev.meshcache.Model;
import dev.meshcache.examples.Outlines;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.Corpus;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3fc;

/**
 * A game in a child JVM that draws every model of the corpus, and prints how that went. Its
 * argument is the folder of the example's {@link Outlines}.
 */
final class CorpusGame extends Studio {
  private static final List<Vector3f> EYES =
      List.of(
          new Vector3f(-2, 2, 5),
          new Vector3f(2, -2, -5),
          new Vector3f(5, 1, 1),
          new Vector3f(-5, -1, -1));

  private final Path folder;

  private CorpusGame(Path folder) {
    super(Outlines.SIDE);
    this.folder = folder;
  }

  public static void main(String[] args) {
    new CorpusGame(Path.of(args[0])).open(true);
  }

  @Override
  void shoot() {
    cam.setFrustumPerspective(Outlines.FIELD_OF_VIEW_RADIANS * FastMath.RAD_TO_DEG, 1, 0.5f, 300);
    Path corpus = Corpus.root();
    try (ModelCache cache = ModelCache.open(folder.resolve("store"))) {
      CachedModelLoader.register(assetManager, cache, corpus);
      for (String name : Outlines.MODELS) {
        compare(name, cache.loadModel(corpus.resolve(name)));
      }
      String parts = "game large gltf compressed other textured fbx reported edge";
      for (Path file :
          cache.findModels(Stream.of(parts.split(" ")).map(corpus::resolve).toList())) {
        String name = corpus.relativize(file).toString();
        Spatial spatial = fitted(assetManager.loadModel(name));
        boolean shown = EYES.stream().anyMatch(eye -> showsFrom(eye, spatial));
        System.out.println((shown ? "drawn: " : hasShape(spatial) ? "blank: " : "empty: ") + name);
      }
    }
  }

  private boolean showsFrom(Vector3f eye, Spatial spatial) {
    cam.setLocation(eye);
    cam.lookAt(Vector3f.ZERO, Vector3f.UNIT_Y);
    draw(spatial);
    return showsAnything();
  }

  private static boolean hasShape(Spatial spatial) {
    Triangle t = new Triangle();
    for (Geometry geometry : Spatials.geometries(spatial)) {
      Mesh mesh = geometry.getMesh();
      if (mesh.getMode() != Mesh.Mode.Triangles) {
        return true;
      }
      for (int i = 0; i < mesh.getTriangleCount(); i++) {
        mesh.getTriangle(i, t);
        if (t.get2().subtract(t.get1()).cross(t.get3().subtract(t.get1())).length() > 0) {
          return true;
        }
      }
    }
    return false;
  }

  private void compare(String name, Model model) {
    cam.setLocation(vector(Outlines.EYE));
    cam.lookAt(vector(Outlines.TARGET), Vector3f.UNIT_Y);
    Spatial spatial = assetManager.loadModel(name);
    // The example applies no morph targets.
    spatial.removeControl(MorphControl.class);
    Transform placement = new Transform();
    placement.fromTransformMatrix(new Matrix4f(Outlines.placement(model)));
    spatial.setLocalTransform(placement);
    if (!model.animations().isEmpty()) {
      draw(spatial);
      System.out.println("at rest " + name + ": " + Outlines.difference(folder, name, picture()));
      String first = model.animations().get(0).name();
      String clip = first.isEmpty() ? "anim_0" : first;
      double length = spatial.getControl(AnimComposer.class).getAnimClip(clip).getLength();
      Spatials.pose(spatial, clip, Outlines.seconds(model) % length);
    }
    draw(spatial);
    System.out.println("outline " + name + ": " + Outlines.difference(folder, name, picture()));
  }

  private static Vector3f vector(Vector3fc v) {
    return new Vector3f(v.x(), v.y(), v.z());
  }
}
