package dev.meshcache.internal.store.layout;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Why a store could not do something. The public exception is made from it. */
public final class StoreFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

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
    IO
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

  public static StoreFailure io(Path file, Throwable cause) {
    return new StoreFailure(Reason.IO, file + ": " + cause, cause);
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

  public String problem() {
    return String.valueOf(getMessage());
  }

  public StoreFailure in(Object place) {
    return new StoreFailure(reason, place + ": " + problem(), getCause());
  }
}
