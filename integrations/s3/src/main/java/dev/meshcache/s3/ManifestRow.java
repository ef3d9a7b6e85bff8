package dev.meshcache.s3;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A range of keys in a manifest: at level 0 one model or texture and the bundle that holds it, and
 * above that a page of rows of the next lower level.
 *
 * <pre>
 * text  the first key
 * text  the last key           only above level 0
 * u32   the number of keys     only above level 0
 * hash  the digest of the models, see {@link Inventory#digest}
 * u32   the object's size, or 0 for the same object as in the row before
 * hash  the object's SHA-256   only if the size is not 0
 * </pre>
 */
record ManifestRow(
    int level, String first, String last, int models, String digest, ObjectId object) {
  static final int MAX_LEVEL = 32;
  static final int MAX_MODELS = 1 << 24;
  static final int MAX_PAGE_BYTES = 4 << 20;

  static ManifestRow model(Inventory.Summary summary, ObjectId bundle) {
    return new ManifestRow(0, summary.key(), summary.key(), 1, summary.fingerprint(), bundle);
  }

  void write(Envelope out, @Nullable ManifestRow previous) {
    out.text(first);
    if (level > 0) {
      out.text(last).number(models);
    }
    out.hash(digest);
    if (previous != null && previous.object.equals(object)) {
      out.number(0);
    } else {
      out.number(object.size()).hash(object.hash());
    }
  }

  static ManifestRow read(ByteBuffer in, int level, @Nullable ManifestRow previous) {
    String first = Envelope.readText(in);
    String last = level > 0 ? Envelope.readText(in) : first;
    int models = level > 0 ? in.getInt() : 1;
    String digest = Envelope.readHash(in);
    int size = in.getInt();
    ObjectId object =
        size == 0 && previous != null ? previous.object : new ObjectId(Envelope.readHash(in), size);
    Envelope.require(
        object.size() > 0 && (level == 0 || object.size() <= MAX_PAGE_BYTES),
        "an object's size is out of range");
    Envelope.require(models > 0 && models <= MAX_MODELS, "a number of models is out of range");
    Envelope.require(
        first.compareTo(last) <= 0 && (previous == null || previous.last.compareTo(first) < 0),
        "its keys are out of order");
    return new ManifestRow(level, first, last, models, digest, object);
  }
}
