package dev.meshcache.internal.store.layout;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Why a store could not do something. The public exception is made from it. */
public final class StoreFailure extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_CAUSES = 16;

  /** The constants of {@code StoreException.Reason}, whose package lies above this one. */
  public enum Reason {
    ABSENT,
    DAMAGED,
    OLD_VERSION,
    LATER_VERSION,
    NOT_A_STORE,
    READ_ONLY,
    TOO_LARGE,
    LOCKED,
    MISSING_RUNTIME,
    IO,
    OUT_OF_MEMORY,
    INTERNAL
  }

  /** Makes the {@code StoreException} that users see. */
  public interface Translator {
    RuntimeException toException(StoreFailure failure);
  }

  private final Reason reason;

  public StoreFailure(Reason reason, String message) {
    this(reason, message, null);
  }

  public StoreFailure(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause, false, false);
    this.reason = reason;
  }

  public static StoreFailure damaged(String message) {
    return new StoreFailure(Reason.DAMAGED, message);
  }

  /** Words what was thrown during work at a place, such as a file. */
  public static StoreFailure of(Object place, Throwable thrown) {
    return new StoreFailure(reasonOf(thrown), place + ": " + thrown, thrown);
  }

  public static boolean isIo(Throwable thrown) {
    return reasonOf(thrown) == Reason.IO;
  }

  private static Reason reasonOf(Throwable thrown) {
    if (thrown instanceof StoreFailure failure) {
      return failure.reason;
    }
    Reason reason = Reason.INTERNAL;
    // Chronicle wraps what it meets, and the JDK calls a mapping that found no room an IOException.
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        return Reason.OUT_OF_MEMORY;
      }
      // The JVM reports a fault in a mapped file as an InternalError.
      if (cause instanceof IOException
          || cause instanceof InternalError
          || cause instanceof SecurityException) {
        reason = Reason.IO;
      }
    }
    return reason;
  }

  public static StoreFailure version(String what, int found) {
    return version(what, found, String.valueOf(FormatVersion.CURRENT));
  }

  static StoreFailure version(String what, int found, String readable) {
    return new StoreFailure(
        found < FormatVersion.CURRENT ? Reason.OLD_VERSION : Reason.LATER_VERSION,
        what + " has format version " + found + ", but this release reads version " + readable);
  }

  public Reason reason() {
    return reason;
  }

  /** Returns whether this machine failed, which says nothing about the stored bytes. */
  public boolean isOfMachine() {
    return reason == Reason.IO || reason == Reason.OUT_OF_MEMORY || reason == Reason.INTERNAL;
  }

  public String problem() {
    return String.valueOf(getMessage());
  }

  public StoreFailure in(Object place) {
    return new StoreFailure(reason, place + ": " + problem(), getCause());
  }
}
