package dev.meshcache.benchmarks;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.Armature;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.tween.action.BlendableAction;
import com.jme3.math.Transform;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.Control;
import dev.meshcache.Compression;
import dev.meshcache.Model;
import dev.meshcache.Skin;
import dev.meshcache.benchmarks.parsers.JmeParser;
import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Gauges;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.query.Pose;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.LogManager;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.IterationParams;

/**
 * Plays every clip of one character, frame by frame: with {@link Pose}, or with the composer that
 * jMonkeyEngine's own loader makes. A side ends in {@code /sample} for the joints' local
 * transforms, or in {@link #JOINTS} to go on to their matrices.
 */
public class PoseBenchmark extends InTurns {
  public static final String JOINTS = "/joints";
  private static final int FRAMES = 60;
  private static final com.sun.management.ThreadMXBean THREADS =
      (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

  @Param({"pose/sample+jme/sample+pose/joints+jme/joints", "compressed/sample+jme/sample"})
  public String sides = "";

  private Path scratch;
  private Model model;
  private AnimComposer composer;
  private Armature armature;
  private Turns turns;
  private long allocated;
  private long frames;

  @Setup
  public void open() throws Exception {
    LogManager.getLogManager().reset();
    scratch = Folders.scratch();
    Path file = character(Settings.models());
    file = file != null ? file : requireNonNull(character(Settings.samples()));
    model = load(file, ImportOptions.DEFAULT);
    Spatial root =
        (Spatial)
            new JmeParser(requireNonNull(file.getParent()), null)
                .read(String.valueOf(file.getFileName()));
    composer = control(root, AnimComposer.class);
    armature = control(root, SkinningControl.class).getArmature();
    Model small =
        load(file, ImportOptions.DEFAULT.withQuantize(true).withCompression(Compression.ALL));
    turns =
        new Turns(
            sides,
            side ->
                switch (Turns.contender(side)) {
                  case "jme" -> () -> compose(side.endsWith(JOINTS));
                  case "pose" -> player(model, side.endsWith(JOINTS));
                  default -> player(small, side.endsWith(JOINTS));
                });
  }

  @TearDown
  public void close() throws IOException {
    Folders.delete(scratch);
  }

  @Benchmark
  public void play(IterationParams iteration) throws Exception {
    allocated = 0;
    frames = 0;
    turns.round(iteration);
    Gauges.bytes("allocated", (double) allocated / (double) Math.max(1, frames));
  }

  private Turns.Side player(Model played, boolean joints) {
    Pose pose = new Pose(played);
    Skin skin = played.skins().get(0);
    checkAgainstComposer(pose, skin);
    float[] matrices = new float[16 * skin.joints().size()];
    int clips = played.animations().size();
    return () -> {
      long before = THREADS.getCurrentThreadAllocatedBytes();
      long nanos = 0;
      for (int clip = 0; clip < clips; clip++) {
        float step = pose.duration(clip) / (FRAMES + 1);
        long start = System.nanoTime();
        for (int frame = 1; frame <= FRAMES; frame++) {
          pose.sample(clip, frame * step);
          if (joints) {
            pose.jointMatrices(skin, matrices, 0);
          }
        }
        nanos += System.nanoTime() - start;
      }
      allocated += THREADS.getCurrentThreadAllocatedBytes() - before;
      frames += (long) clips * FRAMES;
      return (double) nanos / clips / FRAMES;
    };
  }

  private double compose(boolean joints) {
    int clips = model.animations().size();
    long nanos = 0;
    for (int clip = 0; clip < clips; clip++) {
      float step = (float) start(clip) / (FRAMES + 1);
      long start = System.nanoTime();
      for (int frame = 1; frame <= FRAMES; frame++) {
        composer.update(step);
        if (joints) {
          armature.update();
          armature.computeSkinningMatrices();
        }
      }
      nanos += System.nanoTime() - start;
    }
    return (double) nanos / clips / FRAMES;
  }

  /** Starts a clip with no fade from the one before, and returns its length. */
  private double start(int clip) {
    String name = model.animations().get(clip).name();
    BlendableAction action =
        (BlendableAction) composer.setCurrentAction(name.isEmpty() ? "anim_" + clip : name);
    action.setTransitionLength(0);
    return action.getLength();
  }

  /** The composer turns along the chord and not the arc, so it is a little off between keys. */
  private void checkAgainstComposer(Pose pose, Skin skin) {
    float[] trs = new float[10];
    Transform ours = new Transform();
    for (int clip = 0; clip < model.animations().size(); clip++) {
      float time = 0.37f * (float) start(clip);
      armature.applyInitialPose();
      composer.update(time);
      pose.sample(clip, time);
      for (int joint = 0; joint < skin.joints().size(); joint++) {
        pose.localTrs(skin.joints().get(joint), trs, 0);
        ours.setTranslation(trs[0], trs[1], trs[2]).setScale(trs[7], trs[8], trs[9]);
        ours.getRotation().set(trs[3], trs[4], trs[5], trs[6]);
        Transform theirs = armature.getJoint(joint).getLocalTransform();
        check(
            Math.abs(ours.getRotation().dot(theirs.getRotation())) > 0.9999f
                && ours.getScale().distance(theirs.getScale()) < 1e-3f
                && ours.getTranslation().distance(theirs.getTranslation())
                    < 1e-3f * (1 + theirs.getTranslation().length()),
            "joint " + joint + " differs in clip " + clip);
      }
    }
  }

  /** Returns the GLB file with one skin and the most channels, or null if none has any. */
  private @Nullable Path character(Path folder) throws IOException {
    Path best = null;
    int most = 0;
    try (ModelCache cache = ModelCache.builder(scratch).assetRoot(folder).open()) {
      for (Path file : cache.findModels(List.of(folder))) {
        int channels = file.toString().endsWith(".glb") ? channels(cache, file) : 0;
        if (channels > most) {
          best = file;
          most = channels;
        }
      }
    }
    return best;
  }

  private static int channels(ModelCache cache, Path file) {
    try {
      Model model = cache.loadModel(file);
      return model.skins().size() != 1
          ? 0
          : model.animations().stream().mapToInt(clip -> clip.channels().size()).sum();
    } catch (ImportException unreadable) {
      // The rows that load every model report it.
      return 0;
    }
  }

  private Model load(Path file, ImportOptions options) {
    try (ModelCache cache = ModelCache.builder(scratch).importOptions(options).open()) {
      return cache.loadModel(file);
    }
  }

  private static <T extends Control> T control(Spatial root, Class<T> type) {
    List<T> found = new ArrayList<>();
    root.depthFirstTraversal(
        spatial -> {
          if (spatial.getControl(type) != null) {
            found.add(spatial.getControl(type));
          }
        });
    return found.get(0);
  }
}
