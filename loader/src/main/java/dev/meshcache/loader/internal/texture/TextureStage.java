package dev.meshcache.loader.internal.texture;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Compression;
import dev.meshcache.Image;
import dev.meshcache.ModelData;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives the images of a model their pixels. A texture is encoded only if it is neither stored nor
 * being encoded for another model, and is stored at once, so that its memory can go. Thread-safe.
 */
public final class TextureStage {
  /**
   * A model with its pixels.
   *
   * @param repeatable false if a decoder crashed or ran out of time, so that another import may do
   *     better
   */
  public record Result(ModelData model, boolean repeatable) {}

  /** What became of a job: a texture, or else a phrase that follows the image's name. */
  private record Outcome(TextureStore.@Nullable Kept texture, String problem, boolean repeatable) {}

  /** How one model's textures are kept, which take at most these bytes. */
  private record Keeping(boolean compressed, boolean storable, long bytes, Lease lease) {}

  private record Way(int file, TextureUse use) {}

  private final TextureStore store;
  private final JobRunner runner;
  private final Map<String, CompletableFuture<Outcome>> running = new ConcurrentHashMap<>();

  public TextureStage(TextureStore store, JobRunner runner) {
    this.store = store;
    this.runner = runner;
  }

  /** Compresses the levels if the model's streams all are. Those take about {@code ownBytes}. */
  public Result apply(
      ModelData data, long ownBytes, TextureSettings settings, Limits limits, Lease lease) {
    Map<Way, Outcome> outcomes = new HashMap<>();
    Set<Integer> broken = new HashSet<>();
    TextureUses.Split split;
    // A broken image makes its textures turn to their fallbacks.
    do {
      split = TextureUses.split(data, broken);
      boolean complete = false;
      while (!complete) {
        complete = encode(split, ownBytes, settings, limits, lease, outcomes);
      }
    } while (broken.addAll(
        outcomes.entrySet().stream()
            .filter(it -> it.getValue().texture() == null)
            .map(it -> it.getKey().file())
            .toList()));

    List<Image> images = new ArrayList<>(split.model().images());
    Set<String> warnings = new LinkedHashSet<>(data.warnings());
    for (int i = 0; i < images.size(); i++) {
      Way way = wayOf(split, i);
      Outcome outcome = outcomes.get(way);
      TextureStore.Kept texture = outcome == null ? null : outcome.texture();

      if (texture != null) {
        images.set(i, texture.applyTo(images.get(i)));
        texture.warnings().forEach(warning -> warnings.add(warning(data, way, warning)));
      }
    }
    outcomes.entrySet().stream()
        .filter(it -> it.getValue().texture() == null)
        .map(it -> warning(data, it.getKey(), it.getValue().problem()))
        .sorted()
        .forEach(warnings::add);
    ModelData model =
        split.model().toBuilder().images(images).warnings(List.copyOf(warnings)).build();
    return new Result(model, outcomes.values().stream().allMatch(Outcome::repeatable));
  }

  private static Way wayOf(TextureUses.Split split, int image) {
    return new Way(split.files().get(image), split.uses().get(image));
  }

  private static String warning(ModelData source, Way way, String phrase) {
    return "texture " + nameOf(source.images().get(way.file()), way.file()) + " " + phrase;
  }

  private static String nameOf(Image image, int index) {
    if (!image.uri().isEmpty()) {
      return image.uri();
    }
    return image.name().isEmpty() ? "in image " + index : "\"" + image.name() + "\"";
  }

  /**
   * Adds the outcomes that are lacking. A missing file has none, and its importer has warned.
   * Returns false if a texture that another import made has been unmapped since.
   */
  private boolean encode(
      TextureUses.Split split,
      long ownBytes,
      TextureSettings settings,
      Limits limits,
      Lease lease,
      Map<Way, Outcome> outcomes) {
    Map<Way, String> ids = new HashMap<>();
    Map<String, TextureJob> jobs = new LinkedHashMap<>();
    for (int i = 0; i < split.files().size(); i++) {
      Way way = wayOf(split, i);
      Image image = split.model().images().get(way.file());
      if (image.byteSize() > 0
          && !split.untouched().contains(i)
          && !outcomes.containsKey(way)
          && !ids.containsKey(way)) {
        TextureJob job = new TextureJob(image.bytes(), way.use(), settings);
        String id = job.id();
        ids.put(way, id);
        jobs.putIfAbsent(id, job);
      }
    }
    long bytes = jobs.values().stream().mapToLong(TextureJob::leastBytes).sum();
    if (bytes > limits.maxDecodedBytes()) {
      throw new IllegalArgumentException(
          "has textures of more than "
              + limits.maxDecodedBytes()
              + " bytes (the limit maxDecodedBytes)");
    }
    boolean compressed = split.model().compression() == Compression.ALL;
    long most = jobs.values().stream().mapToLong(TextureJob::mostBytes).sum();
    // A model that cannot be stored must evict nothing. In doubt, its own put decides by exact
    // sizes.
    Keeping keeping = new Keeping(compressed, store.holds(most + ownBytes), most, lease);
    List<Map.Entry<String, TextureJob>> largestFirst = new ArrayList<>(jobs.entrySet());
    largestFirst.sort(Comparator.comparingLong(job -> -job.getValue().leastBytes()));
    Map<String, CompletableFuture<Outcome>> started = new HashMap<>();
    try {
      largestFirst.forEach(
          job -> started.put(job.getKey(), start(job.getKey(), job.getValue(), keeping)));
      // Also after a failure, all must end: they read the model's files.
      CompletableFuture.allOf(started.values().toArray(new CompletableFuture<?>[0])).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } catch (RuntimeException | Error notAwaited) {
      ScratchJob scratch = ScratchJob.current();
      if (scratch != null) {
        scratch.abandon();
      }
      throw notAwaited;
    }
    for (Map.Entry<Way, String> id : ids.entrySet()) {
      Outcome outcome = requireNonNull(started.get(id.getValue())).join();
      TextureStore.Kept texture = outcome.texture();
      if (texture == null || texture.holdFor(lease)) {
        outcomes.put(id.getKey(), outcome);
      }
    }
    return outcomes.keySet().containsAll(ids.keySet());
  }

  private CompletableFuture<Outcome> start(String id, TextureJob job, Keeping keeping) {
    String key = id + keeping.compressed();
    CompletableFuture<Outcome> own = new CompletableFuture<>();
    CompletableFuture<Outcome> other = running.putIfAbsent(key, own);
    if (other != null) {
      return other;
    }
    try {
      TextureStore.Kept found = store.find(id, keeping.compressed(), keeping.lease());
      if (found != null) {
        own.complete(new Outcome(found, "", true));
      } else {
        EncoderPool.execute(job.peakBytes(), () -> run(id, job, keeping, own));
      }
    } catch (RuntimeException | Error e) {
      own.completeExceptionally(e);
    }
    return own.whenComplete((outcome, failure) -> running.remove(key));
  }

  private void run(String id, TextureJob job, Keeping keeping, CompletableFuture<Outcome> result) {
    Outcome outcome;
    ScratchJob scratch = ScratchJob.open();
    try (scratch;
        EncodedTexture texture = runner.run(job)) {
      TextureStore.Kept kept =
          keeping.storable()
              ? store.put(
                  id,
                  keeping.compressed(),
                  texture.levels(),
                  keeping.compressed() ? 0 : keeping.bytes(),
                  keeping.lease())
              : store.hold(id, keeping.compressed(), texture.levels());
      outcome = new Outcome(kept, "", true);
    } catch (BadImageException e) {
      outcome = new Outcome(null, String.valueOf(e.getMessage()), true);
    } catch (JobRunner.StoppedException e) {
      outcome = new Outcome(null, "was not decoded: " + e.getMessage(), false);
    } catch (RuntimeException | Error e) {
      result.completeExceptionally(e);
      return;
    }
    result.complete(outcome);
  }
}
