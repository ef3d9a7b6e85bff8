package dev.meshcache.loader.internal.source;

import org.jspecify.annotations.Nullable;

/** Why a file could not be imported. The public {@code ImportException} is made from it. */
public final class ImportFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final String problem;

  public ImportFailure(String file, String problem) {
    this(file, problem, null);
  }

  public ImportFailure(String file, String problem, @Nullable Throwable cause) {
    super(file + ": " + problem, cause);
    this.file = file;
    this.problem = problem;
  }

  public String file() {
    return file;
  }

  /** Returns the place and the cause, without the file. */
  public String problem() {
    return problem;
  }
}
