package dev.meshcache.benchmarks.rig;

import dev.meshcache.Model;
import dev.meshcache.Verification;
import dev.meshcache.benchmarks.parsers.JmeParser;
import dev.meshcache.benchmarks.rays.CacheCollider;
import dev.meshcache.benchmarks.rays.Collider;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.logging.LogManager;

/**
 * The largest of the user's models in which jMonkeyEngine hits what meshcache does, prepared for
 * both, and rays to cast at it. The file is empty if there is no such model.
 */
public record RayScene(Path directory, String file, long triangles, long treeBytes) {
  /** Rays from anywhere in the model's box: to a triangle's centre, or in any direction. */
  public static final List<String> KINDS = List.of("aimed", "scattered");

  private static final int RAYS = Settings.scaled(4000, 200);
  private static final int MODELS_TRIED = 8;

  public static RayScene get() throws Exception {
    Path directory = Fixtures.get(Fixtures.RAYS);
    String[] facts = Files.readString(directory.resolve("scene")).split("\0", -1);
    return new RayScene(directory, facts[0], Long.parseLong(facts[1]), Long.parseLong(facts[2]));
  }

  public Collider collider(String name) {
    return Collider.of(name, Settings.models(), directory);
  }

  public float[] rays(String kind) throws IOException {
    return Newcomer.floats(directory.resolve(kind).toString());
  }

  /** Returns a JVM that does one of {@link Newcomer}'s tasks with the aimed rays. */
  public ProcessBuilder freshJvm(String task, String contender) throws Exception {
    return FreshJvm.of(
        task, contender, Settings.models(), directory, file, directory.resolve(KINDS.get(0)));
  }

  static void write(Path directory) throws Exception {
    LogManager.getLogManager().reset();
    Survey survey = Survey.get();
    List<String> files = survey.peers().contains("j3o") ? survey.bySize() : List.of();
    RayScene chosen = new RayScene(directory, "", 0, 0);
    for (int i = 1; i <= Math.min(files.size(), MODELS_TRIED) && chosen.file.isEmpty(); i++) {
      RayScene scene = prepare(directory, files.get(files.size() - i));
      if (scene.triangles > 0 && scene.isAgreedOn()) {
        chosen = scene;
      }
    }
    Files.writeString(
        directory.resolve("scene"),
        chosen.file + "\0" + chosen.triangles + "\0" + chosen.treeBytes);
  }

  private static RayScene prepare(Path directory, String file) throws IOException {
    Path root = Settings.models();
    new JmeParser(root, null).convert(file, directory.resolve("j3o"), false);
    new JmeParser(root, null).convert(file, directory.resolve("j3o-trees"), true);
    try (ModelCache cache =
        CacheCollider.openCache(root, directory.resolve("meshcache"), Verification.CHECKSUMS)) {
      Model model = cache.loadModel(root.resolve(file));
      List<float[]> centres = centres(model);
      for (int i = 0; i < KINDS.size() && !centres.isEmpty(); i++) {
        Files.write(directory.resolve(KINDS.get(i)), makeRays(centres, i == 0));
      }
      long bytes =
          ModelAccess.records(model).stream()
              .filter(record -> record.kind().equals(RecordInfo.TREE))
              .mapToLong(RecordInfo::storedBytes)
              .sum();
      return new RayScene(directory, file, centres.size(), bytes);
    }
  }

  private static List<float[]> centres(Model model) {
    List<float[]> centres = new ArrayList<>();
    float[] corners = new float[9];
    double far = Double.POSITIVE_INFINITY;
    Raycaster.of(model)
        .overlap(
            -far,
            -far,
            -far,
            far,
            far,
            far,
            new Hit(),
            hit -> {
              hit.copyCornersTo(corners, 0);
              float[] centre = new float[3];
              for (int i = 0; i < corners.length; i++) {
                centre[i % 3] += corners[i] / 3;
              }
              return centres.add(centre);
            });
    // The order of a query's triangles is the tree's, which the rays must not depend on.
    centres.sort(Arrays::compare);
    return centres;
  }

  private static byte[] makeRays(List<float[]> centres, boolean aimed) {
    float[] low = centres.get(0).clone();
    float[] high = centres.get(0).clone();
    for (float[] centre : centres) {
      for (int axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis], centre[axis]);
        high[axis] = Math.max(high[axis], centre[axis]);
      }
    }
    Random random = new Random(1);
    ByteBuffer rays = ByteBuffer.allocate(RAYS * Collider.RAY_FLOATS * Float.BYTES);
    double[] d = new double[3];
    while (rays.hasRemaining()) {
      float[] target = centres.get(random.nextInt(centres.size()));
      for (int axis = 0; axis < 3; axis++) {
        float origin = low[axis] + random.nextFloat() * (high[axis] - low[axis]);
        rays.putFloat(origin);
        d[axis] = aimed ? target[axis] - origin : random.nextGaussian();
      }
      for (double along : d) {
        rays.putFloat((float) (along / Math.hypot(d[0], Math.hypot(d[1], d[2]))));
      }
    }
    return rays.array();
  }

  /** The engine's test is not watertight and passes over tiny triangles, so a few rays differ. */
  private boolean isAgreedOn() throws IOException {
    Collider ours = collider("meshcache");
    ours.open(file);
    boolean agreed = ours.cast(rays(KINDS.get(0)), 0) < Float.POSITIVE_INFINITY;
    for (String peer : List.of("jme", "jme-tuned", "j3o", "j3o-trees")) {
      Collider theirs = collider(peer);
      theirs.open(file);
      for (String kind : KINDS) {
        float[] rays = rays(kind);
        int different = 0;
        for (int at = 0; at < rays.length; at += Collider.RAY_FLOATS) {
          float one = ours.cast(rays, at);
          float other = theirs.cast(rays, at);
          different += one == other || Math.abs(one / other - 1) < 1e-3 ? 0 : 1;
        }
        agreed &= different <= RAYS / 100;
      }
    }
    ours.release();
    return agreed;
  }
}
