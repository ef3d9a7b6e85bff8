package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;

/**
 * What a curve does before its first key, or after its last.
 *
 * @param repeats how many times it repeats before it holds still, which may be infinite
 */
record Extrapolation(Kind kind, double repeats) {
  enum Kind {
    HOLD,
    KEEP_SLOPE,
    REPEAT,
    MIRROR,
    /** Each repeat starts where the last one ended. */
    ACCUMULATE
  }

  static final Extrapolation NONE = new Extrapolation(Kind.HOLD, 0);

  static Extrapolation read(FbxRecord record) {
    FbxRecord type = record.child("Type");
    long count = record.child("Repetition").integer(0, -1);
    double repeats = count < 0 ? Double.POSITIVE_INFINITY : (double) count;
    // A letter, which a binary file holds as its code.
    return switch (type.text(0).isEmpty() ? (int) type.integer(0, 0) : type.text(0).charAt(0)) {
      case 'K' -> new Extrapolation(Kind.KEEP_SLOPE, 0);
      case 'R' -> new Extrapolation(Kind.REPEAT, repeats);
      case 'M' -> new Extrapolation(Kind.MIRROR, repeats);
      case 'A' -> new Extrapolation(Kind.ACCUMULATE, repeats);
      default -> NONE;
    };
  }

  boolean moves() {
    return kind == Kind.KEEP_SLOPE || repeats > 0;
  }

  boolean jumps() {
    return kind == Kind.REPEAT && repeats > 0;
  }

  /** Returns whether a repeat, counted from 1 away from the keys, runs backwards. */
  boolean isReversed(double repeat) {
    return kind == Kind.MIRROR && repeat % 2 != 0;
  }
}
