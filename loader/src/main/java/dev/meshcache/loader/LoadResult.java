package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.LoadListener;
import dev.meshcache.loader.internal.source.ImportFailure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the load of one file ended. Immutable; a frame thread may call every getter. */
public final class LoadResult {
  /** Where the model came from. */
  public enum Outcome {
    /** From the store or a pack, or from another thread's import of the same file. */
    RESTORED,
    /** From the source, and it is now stored. */
    IMPORTED,
    /** From the source, but it could not be stored, or was invalidated on the way. */
    UNCACHED,
    /** There is no model. */
    FAILED
  }

  private static final Outcome[] OUTCOMES = Outcome.values();

  private final Path path;
  private final String key;
  private final Outcome outcome;
  private final @Nullable Model model;
  private final @Nullable ImportException failure;

  private LoadResult(
      Path path,
      String key,
      Outcome outcome,
      @Nullable Model model,
      @Nullable ImportException failure) {
    this.path = path;
    this.key = key;
    this.outcome = outcome;
    this.model = model;
    this.failure = failure;
  }

  static LoadResult restored(Path path, String key, Model model) {
    return new LoadResult(path, key, Outcome.RESTORED, model, null);
  }

  static LoadResult of(CompletedLoad load) {
    ImportFailure failure = load.failure();
    Outcome outcome = OUTCOMES[load.outcome().ordinal()];
    return failure == null
        ? new LoadResult(load.path(), load.key(), outcome, load.model(), null)
        : new LoadResult(load.path(), load.key(), outcome, null, ImportException.of(failure));
  }

  /** Returns what {@link #model()} would, without making a result. */
  static Model modelOf(CompletedLoad load) {
    ImportFailure failure = load.failure();
    if (failure != null) {
      throw ImportException.of(failure);
    }
    return load.model();
  }

  static LoadListener listener(Progress progress) {
    return (load, done, total) -> progress.loaded(of(load), done, total);
  }

  /** Returns the path as it was asked for. */
  public Path path() {
    return path;
  }

  /** Returns the model's key in the store. */
  public String key() {
    return key;
  }

  /** Returns where the model came from. */
  public Outcome outcome() {
    return outcome;
  }

  /**
   * Returns the model.
   *
   * @throws ImportException {@link #failure()}, if the load failed
   */
  public Model model() {
    if (failure != null) {
      throw failure;
    }
    return requireNonNull(model);
  }

  /** Returns why the load failed, or null if it did not. */
  public @Nullable ImportException failure() {
    return failure;
  }

  @Override
  public String toString() {
    return failure != null ? String.valueOf(failure.getMessage()) : path + ": " + outcome;
  }
}
