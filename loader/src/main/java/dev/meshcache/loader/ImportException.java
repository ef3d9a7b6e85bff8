package dev.meshcache.loader;

import dev.meshcache.loader.internal.source.ImportFailure;
import org.jspecify.annotations.Nullable;

/** A model file could not be imported. The message names the file, the place and the cause. */
public final class ImportException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final String problem;

  /** Makes the exception with the message {@code file: problem}. */
  public ImportException(String file, String problem) {
    this(file, problem, null);
  }

  /** Makes the exception with the message {@code file: problem} and a cause. */
  public ImportException(String file, String problem, @Nullable Throwable cause) {
    super(file + ": " + problem, cause);
    this.file = file;
    this.problem = problem;
  }

  /** Returns the one exception that stands for a failure, with the place where that was thrown. */
  static ImportException of(ImportFailure failure) {
    return (ImportException) failure.expose(() -> copyOf(failure));
  }

  /** Returns any exception as users may see it. */
  static RuntimeException expose(RuntimeException thrown) {
    return thrown instanceof ImportFailure failure ? of(failure) : thrown;
  }

  private static ImportException copyOf(ImportFailure failure) {
    Throwable cause =
        failure.getCause() instanceof ImportFailure inner ? of(inner) : failure.getCause();
    ImportException copy = new ImportException(failure.file(), failure.problem(), cause);
    copy.setStackTrace(failure.getStackTrace());
    return copy;
  }

  /** Returns a failure that {@link #of} turns back into this very exception. */
  ImportFailure toFailure() {
    ImportFailure failure = new ImportFailure(file, problem, getCause());
    failure.expose(() -> this);
    return failure;
  }

  /** Returns the name of the model's file. */
  public String file() {
    return file;
  }

  /** Returns the place and the cause, without the file. */
  public String problem() {
    return problem;
  }
}
