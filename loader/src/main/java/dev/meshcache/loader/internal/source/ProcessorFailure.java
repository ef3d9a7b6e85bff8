package dev.meshcache.loader.internal.source;

import org.jspecify.annotations.Nullable;

/**
 * A user's processor gave no model. It becomes an {@link ImportFailure} where the file is known.
 */
public final class ProcessorFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ProcessorFailure(String problem, @Nullable Throwable thrown) {
    super(problem, thrown);
  }
}
