package dev.meshcache.cli.internal.flag;

import org.jspecify.annotations.Nullable;

/** Arguments that parse, but make no sense. */
public final class UsageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UsageException(@Nullable String message) {
    super(message);
  }
}
