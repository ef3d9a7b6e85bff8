package dev.meshcache.loader;

import dev.meshcache.loader.internal.source.ImportFailure;
import java.util.List;

/** A pack was not written, and an earlier pack in its place is untouched. */
public final class PackException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ImportException[] failures;

  PackException(String message, List<ImportFailure> failures) {
    super(message);
    this.failures = failures.stream().map(ImportException::of).toArray(ImportException[]::new);
  }

  /** Returns each model's failure; none if the pack was too large or there were no models. */
  public List<ImportException> failures() {
    return List.of(failures);
  }
}
