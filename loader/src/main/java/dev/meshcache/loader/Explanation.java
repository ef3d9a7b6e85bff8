package dev.meshcache.loader;

/** Whether loading a file now would hit, and why. Immutable; every getter is cheap. */
public final class Explanation {
  /** The first thing found that decides it. */
  public enum Reason {
    /** The stored model is up to date, or a pack stands in for the file: a hit. */
    FRESH,
    /** The file was never imported, or its entry was removed or evicted. */
    NOT_CACHED,
    /** The file is cached with other import options or processors only. */
    OTHER_OPTIONS,
    /** The entry is damaged, or does not say what it was made from. */
    DAMAGED,
    /** Another version of the importer or of the transforms made the entry. */
    IMPORTER_CHANGED,
    /** The file's content has changed. */
    SOURCE_CHANGED,
    /** A file that the model refers to has changed, appeared or gone. */
    REFERENCE_CHANGED,
    /** The file is not there, so a load would fail. */
    SOURCE_MISSING,
    /** No importer reads files with this extension, so a load would fail. */
    NO_IMPORTER
  }

  private final String key;
  private final Reason reason;
  private final String message;

  Explanation(String key, Reason reason, String message) {
    this.key = key;
    this.reason = reason;
    this.message = message;
  }

  /** Returns the file's key in the store. */
  public String key() {
    return key;
  }

  /** Returns whether a load would be served from the store. */
  public boolean isHit() {
    return reason == Reason.FRESH;
  }

  /** Returns the reason. */
  public Reason reason() {
    return reason;
  }

  /** Returns the reason in words, with the file or version concerned. */
  public String message() {
    return message;
  }

  @Override
  public String toString() {
    return key + (isHit() ? ": hit: " : ": miss: ") + message;
  }
}
