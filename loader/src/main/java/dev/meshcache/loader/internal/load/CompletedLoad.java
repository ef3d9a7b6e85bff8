package dev.meshcache.loader.internal.load;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.LoadRequest;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How a request ended, with a model or a failure. The public {@code LoadResult} is made from it.
 */
public final class CompletedLoad {
  private final Path path;
  private final String key;
  private final Outcome outcome;
  private final @Nullable Model model;
  private final @Nullable ImportFailure failure;
  private final @Nullable Origin readBeforeFailure;

  private CompletedLoad(
      LoadRequest request,
      Outcome outcome,
      @Nullable Model model,
      @Nullable ImportFailure failure,
      @Nullable Origin readBeforeFailure) {
    Path file = request.file();
    // The result of a load from bytes never reaches the user.
    this.path = file != null ? file : Path.of("");
    this.key = request.key();
    this.outcome = outcome;
    this.model = model;
    this.failure = failure;
    this.readBeforeFailure = readBeforeFailure;
  }

  public static CompletedLoad of(LoadRequest request, Outcome outcome, Model model) {
    return new CompletedLoad(request, outcome, model, null, null);
  }

  public static CompletedLoad failed(
      LoadRequest request, ImportFailure failure, @Nullable Origin read) {
    return new CompletedLoad(request, Outcome.FAILED, null, failure, read);
  }

  public Path path() {
    return path;
  }

  public String key() {
    return key;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** Returns the model of a load that has no {@link #failure}. */
  public Model model() {
    return requireNonNull(model);
  }

  public @Nullable ImportFailure failure() {
    return failure;
  }

  /** Returns what was read, also by a failed import; null if not even the source was. */
  public @Nullable Origin origin() {
    return model != null ? Origin.of(model) : readBeforeFailure;
  }
}
