package dev.meshcache.loader.internal.importer.curve;

/** A node's transform or morph weights as a function of the file's time. */
@FunctionalInterface
public interface Motion {
  /**
   * Writes every value: a transform as {@link Trs} lays it out, or one weight for each target.
   * Times come in no fixed order, but each is near the one before.
   */
  void valueAt(double seconds, double[] values);
}
