package dev.meshcache;

import dev.meshcache.internal.store.layout.StoreFailure;

/** A store could not do what was asked. The message names the key or file, and the cause. */
public final class StoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The kinds of failure. Later releases may add more. */
  public enum Reason {
    /** The store has nothing under the key. */
    ABSENT,
    /** Stored bytes fail their checks. */
    DAMAGED,
    /** The store or entry is of format version 3 or lower. */
    OLD_VERSION,
    /** The store or entry was written by a later release. */
    LATER_VERSION,
    /** The directory holds something else. */
    NOT_A_STORE,
    /** The store was opened read-only, or its files cannot be written. */
    READ_ONLY,
    /** The model is larger than the budget, or than 2 GiB. */
    TOO_LARGE,
    /** Another process has held the write lock for more than two seconds. */
    LOCKED,
    /** The JVM lacks a flag, module or library that writing needs. */
    MISSING_RUNTIME,
    /** The file system failed, as on a full disk. */
    IO,
    /** The JVM had no heap, direct memory or address space left. */
    OUT_OF_MEMORY,
    /** A fault in meshcache or in one of its libraries, which the cause shows. */
    INTERNAL
  }

  private final Reason reason;

  /** Callers see only a RuntimeException, so that verifying them does not load this class. */
  static RuntimeException of(StoreFailure failure) {
    return new StoreException(failure);
  }

  StoreException(StoreFailure failure) {
    super(failure.problem(), failure.getCause());
    reason = Reason.valueOf(failure.reason().name());
  }

  /** Returns the kind of failure. */
  public Reason reason() {
    return reason;
  }
}
