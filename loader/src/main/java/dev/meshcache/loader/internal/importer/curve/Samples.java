package dev.meshcache.loader.internal.importer.curve;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;

/** The values of one track in the order of time. Its memory serves one track after another. */
final class Samples {
  private static final int HEAD_BYTES = Double.BYTES + Long.BYTES;

  /** Days of motion. Two keys can ask for endless revolutions, and are refused within seconds. */
  private static final int MAX_COUNT = 1 << 23;

  private final Scratch scratch = Scratch.forJob();
  private ByteBuffer rows = scratch.allocate(4096);
  private Track track = new Track(Track.Path.WEIGHTS, 0, 0, 1);
  private int rowBytes;
  private int count;
  private boolean curved;

  void reset(Track next) {
    track = next;
    rowBytes = HEAD_BYTES + next.width * Double.BYTES;
    count = 0;
    curved = false;
  }

  Track track() {
    return track;
  }

  /** Adds a value, which may be reached by a jump from the one before. */
  void add(double time, double[] values, boolean jump) {
    if (count == MAX_COUNT) {
      throw new IllegalArgumentException("has a curve that needs more than " + MAX_COUNT + " keys");
    }
    long end = (count + 1L) * rowBytes;
    if (end > rows.capacity()) {
      if (end > Scratch.MAX_BYTES) {
        throw new IllegalArgumentException("has a curve that takes more than 2 GiB to sample");
      }
      ByteBuffer larger = scratch.allocate((int) Math.min(2 * end, Scratch.MAX_BYTES));
      rows = Slices.append(rows.slice(0, count * rowBytes), larger);
    }
    int at = count++ * rowBytes;
    rows.putDouble(at, time).putLong(at + Double.BYTES, jump ? 1 : 0);
    for (int i = 0; i < track.width; i++) {
      rows.putDouble(at + HEAD_BYTES + i * Double.BYTES, values[track.first + i]);
    }
  }

  /** Notes that the track needed values between the file's keys. */
  void markCurved() {
    curved = true;
  }

  boolean isCurved() {
    return curved;
  }

  int count() {
    return count;
  }

  double time(int row) {
    return rows.getDouble(row * rowBytes);
  }

  boolean isJump(int row) {
    return rows.getLong(row * rowBytes + Double.BYTES) != 0;
  }

  /** Writes a row to the track's place among a motion's values. */
  double[] read(int row, double[] values) {
    int at = row * rowBytes + HEAD_BYTES;
    for (int i = 0; i < track.width; i++) {
      values[track.first + i] = rows.getDouble(at + i * Double.BYTES);
    }
    return values;
  }
}
