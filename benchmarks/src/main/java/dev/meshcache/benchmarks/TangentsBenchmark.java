package dev.meshcache.benchmarks;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.ClasspathLocator;
import com.jme3.material.plugins.J3MLoader;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.mikktspace.MikktspaceTangentGenerator;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Hills;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.jme.CachedModelLoader;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;

/** From opening a filled cache to a scene graph whose tangents were stored, or are computed. */
public class TangentsBenchmark extends InTurns {
  private final AssetManager assets = new DesktopAssetManager(false);
  private final Logger adapterLog = Logger.getLogger(CachedModelLoader.class.getPackageName());
  private Path folder;
  private Turns turns;

  @Setup
  public void fill() throws Exception {
    // The engine's default setup would warn of the loaders that it lacks.
    assets.registerLocator("/", ClasspathLocator.class);
    assets.registerLoader(J3MLoader.class, "j3m", "j3md");
    // The adapter would warn on each load that the normal map has no image.
    adapterLog.setLevel(Level.SEVERE);
    folder = Folders.scratch();
    // Without a normal map the adapter computes nothing, and leaves that to the generator.
    Hills.write(folder.resolve("jme.glb"), false);
    Hills.write(folder.resolve("adapter.glb"), true);
    Hills.write(folder.resolve("stored.glb"), true);
    FloatBuffer wanted = tangents(scene("jme"));
    turns =
        new Turns(
            "stored+adapter+jme",
            side -> {
              FloatBuffer found = tangents(scene(side));
              for (int i = 0; i < wanted.limit(); i++) {
                check(Math.abs(found.get(i) - wanted.get(i)) < 0.01, "the tangents differ");
              }
              return () -> {
                long start = System.nanoTime();
                scene(side);
                return (double) (System.nanoTime() - start);
              };
            });
  }

  @Benchmark
  public void load(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  @TearDown
  public void delete() throws Exception {
    adapterLog.setLevel(null);
    Folders.delete(folder);
  }

  private Spatial scene(String side) {
    ImportOptions options = ImportOptions.DEFAULT.withTangents(side.equals("stored"));
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("cache"))
            .assetRoot(folder)
            .importOptions(options)
            .open()) {
      Spatial scene =
          CachedModelLoader.toSpatial(assets, cache.loadModel(folder.resolve(side + ".glb")));
      if (side.equals("jme")) {
        MikktspaceTangentGenerator.generate(scene);
      }
      return scene;
    }
  }

  private static FloatBuffer tangents(Spatial scene) {
    List<FloatBuffer> found = new ArrayList<>();
    scene.depthFirstTraversal(
        spatial -> {
          if (spatial instanceof Geometry geometry) {
            found.add(geometry.getMesh().getFloatBuffer(VertexBuffer.Type.Tangent));
          }
        });
    return found.get(0);
  }
}
