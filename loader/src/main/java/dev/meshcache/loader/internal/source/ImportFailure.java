package dev.meshcache.loader.internal.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Why a file could not be imported. The public {@code ImportException} is made from it. */
public final class ImportFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String file;
  private final String problem;
  private boolean byProcessor;
  private transient @Nullable RuntimeException exposed;

  public ImportFailure(String file, String problem) {
    this(file, problem, null);
  }

  public ImportFailure(String file, String problem, @Nullable Throwable cause) {
    super(file + ": " + problem, cause);
    this.file = file;
    this.problem = problem;
  }

  /** Returns whatever went wrong with a file as its failure. */
  public static ImportFailure of(String file, Throwable cause) {
    if (cause instanceof ImportFailure known) {
      return known;
    }
    String message = cause.getMessage();
    if (cause instanceof ProcessorFailure) {
      ImportFailure failure = new ImportFailure(file, String.valueOf(message), cause.getCause());
      failure.byProcessor = true;
      return failure;
    }
    if (cause instanceof IOException io) {
      message = describe(io);
    } else if (cause instanceof NoClassDefFoundError
        && cause.getCause() instanceof ClassNotFoundException absent) {
      message =
          "cannot be imported without the class "
              + absent.getMessage()
              + ". Add its jar; or, to load the model from a pack, move the source away";
    } else if (message == null || !(cause instanceof IllegalArgumentException)) {
      message = "the import failed with " + cause;
    }
    return new ImportFailure(file, message, cause);
  }

  /** Returns words that follow the name of the file that could not be read. */
  public static String describe(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "does not exist";
    }
    if (failure instanceof AccessDeniedException) {
      return "cannot be read: permission denied";
    }
    if (failure instanceof FileSystemException system && system.getReason() != null) {
      return "cannot be read: " + system.getReason();
    }
    return failure.getMessage() != null ? failure.getMessage() : failure.toString();
  }

  /**
   * Returns the exception that users see for this failure. Only the first call makes it, so the
   * caller, the listener and a report all get the same object.
   */
  public synchronized RuntimeException expose(Supplier<? extends RuntimeException> maker) {
    if (exposed == null) {
      exposed = maker.get();
    }
    return exposed;
  }

  public boolean isByProcessor() {
    return byProcessor;
  }

  public String file() {
    return file;
  }

  /** Returns the place and the cause, without the file. */
  public String problem() {
    return problem;
  }
}
