package dev.meshcache.examples;

import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.MeshData;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.instancing.Instances;
import dev.meshcache.instancing.Prototype;
import dev.meshcache.query.Pose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * A meadow of plots on a sunflower spiral. Each plot is dealt to one kind of model beforehand, so
 * the field is the same in whatever order the models arrive.
 */
final class Field {
  static final int PLOTS = 6_000;
  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
  private static final double SPACING = 1.7;
  private static final long TRIANGLE_BUDGET = 6_000_000;
  private static final int MAX_INDIVIDUAL_COPIES = 6;
  private static final int LANDMARK_TRIANGLES = 20_000;
  private static final float TOLERATED_RADIANS = 0.002f;
  private static final float SMALLEST = 1;
  private static final float LARGEST = 9;

  private record Arrival(int kind, Prototype prototype, ModelSize modelSize, int copies) {}

  private final Instances world;
  private final int[] kindOfPlot = new int[PLOTS];
  private final @Nullable Prototype[] prototypes;
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private final Matrix4f transform = new Matrix4f();
  private final float[] matrix = new float[16];
  private final Random random = new Random(1);

  Field(Instances world, int kinds) {
    this.world = world;
    this.prototypes = new Prototype[kinds];
    // Dealt in shuffled rounds, so that every kind has a plot near the middle.
    List<Integer> round = new ArrayList<>(IntStream.range(0, kinds).boxed().toList());
    for (int plot = 0; plot < PLOTS; plot++) {
      if (plot % kinds == 0) {
        Collections.shuffle(round, random);
      }
      kindOfPlot[plot] = round.get(plot % kinds);
    }
    world.add(world.define(ground(), 1).build(), 0, -0.02f, 0);
  }

  /** Shows a changed model on all of its plots. It allocates, so it is not for the frame thread. */
  synchronized void replace(int kind, Model model) {
    Prototype known = prototypes[kind];
    if (known == null) {
      offer(kind, model);
    } else {
      if (!model.skins().isEmpty()) {
        // A model's first pose does work that the frame thread should be spared.
        new Pose(model);
      }
      known.replace(model);
    }
  }

  /** Takes a kind's first model. It allocates, so it is not for the frame thread. */
  synchronized void offer(int kind, Model model) {
    if (prototypes[kind] != null) {
      // A reload came first, and is at least as new.
      return;
    }
    ModelSize modelSize = new ModelSize(model);
    long affordable = TRIANGLE_BUDGET / prototypes.length / Math.max(1, modelSize.triangles);
    int most = modelSize.deforms ? MAX_INDIVIDUAL_COPIES : PLOTS / prototypes.length + 1;
    int copies =
        modelSize.triangles > LANDMARK_TRIANGLES
            ? 1
            : (int) Math.max(1, Math.min(affordable, most));
    Prototype prototype = world.define(model, copies).distances(distances(modelSize)).build();
    prototypes[kind] = prototype;
    arrivals.add(new Arrival(kind, prototype, modelSize, copies));
  }

  /** Plants one model that has arrived, if there is one, so that no frame uploads many. */
  void plantNext() {
    Arrival arrival = arrivals.poll();
    if (arrival == null) {
      return;
    }
    random.setSeed(arrival.kind());
    int left = arrival.copies();
    for (int plot = 0; plot < PLOTS && left > 0; plot++) {
      if (kindOfPlot[plot] == arrival.kind()) {
        plant(arrival, plot);
        left--;
      }
    }
  }

  private void plant(Arrival arrival, int plot) {
    ModelSize box = arrival.modelSize();
    float size = box.size();
    float fit = size > 0 ? shownSize(box) / size : 1;
    double radius = SPACING * Math.sqrt(plot + 0.5);
    transform
        .translation(
            (float) (radius * Math.sin(plot * GOLDEN_ANGLE)) + random.nextFloat(-0.5f, 0.5f),
            0,
            (float) (radius * Math.cos(plot * GOLDEN_ANGLE)) + random.nextFloat(-0.5f, 0.5f))
        .rotateY(random.nextFloat((float) (2 * Math.PI)))
        .scale(fit * random.nextFloat(0.7f, 1.15f))
        .translate(-(box.min.x + box.max.x) / 2, -box.min.y, -(box.min.z + box.max.z) / 2);
    long id = world.add(arrival.prototype(), transform.get(matrix), 0);
    float warmth = random.nextFloat(-0.3f, 0.3f);
    world.setUserFloat(id, 0, warmth);
    world.setUserFloat(id, 1, warmth / 2);
  }

  /** Starts each level where its error shrinks to about two pixels. */
  private static float[] distances(ModelSize modelSize) {
    float[] distances = new float[modelSize.errors.length];
    float nearest = 20;
    for (int level = 0; level < distances.length; level++) {
      float error = Math.min(1, modelSize.errors[level]) * shownSize(modelSize);
      distances[level] = Math.max(nearest, error / TOLERATED_RADIANS);
      nearest = distances[level] * 1.5f;
    }
    return distances;
  }

  private static float shownSize(ModelSize modelSize) {
    return Math.max(SMALLEST, Math.min(modelSize.size(), LARGEST));
  }

  private static Model ground() {
    float r = 2 * Stage.FOG_END;
    Geometry square =
        Geometry.builder()
            .positions(-r, 0, -r, -r, 0, r, r, 0, r, r, 0, -r)
            .indices(0, 1, 2, 0, 2, 3)
            .build();
    return ModelData.of(square).toBuilder()
        .meshes(List.of(MeshData.of("ground", new PrimitiveData(square, 0))))
        .materials(List.of(Material.ofColor("grass", 0.2f, 0.34f, 0.09f, 1)))
        .build()
        .toModel();
  }
}
