package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.loader.internal.importer.collada.document.Element;

/**
 * A curve, and the numbers of an element that it drives.
 *
 * @param target a transform, or the source of a morph's weights
 * @param first the position of the first of those numbers
 */
record Channel(Curve curve, Element target, int first) {
  /** Overwrites the numbers that this channel drives. */
  void apply(double time, double[] values) {
    curve.valueAt(time, values, first, Math.min(curve.width, values.length - first));
  }
}
