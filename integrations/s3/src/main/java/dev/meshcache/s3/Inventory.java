package dev.meshcache.s3;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.store.layout.Entry;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys of a store in order, each with its model's fingerprint and size. Holds no model. */
final class Inventory {
  record ModelSummary(String key, String fingerprint, long bytes) {}

  final List<ModelSummary> summaries;
  final List<String> keys;

  Inventory(List<ModelSummary> summaries) {
    this.summaries = summaries;
    this.keys = summaries.stream().map(ModelSummary::key).toList();
  }

  /** A damaged entry throws if {@code strict}, and otherwise counts as absent. */
  static Inventory of(ModelStore store, boolean strict) {
    List<String> keys = store.keys();
    ModelSummary[] summaries = new ModelSummary[keys.size()];
    Parallel.compute(
        summaries.length,
        i -> {
          String key = keys.get(i);
          Model model = strict ? soundOrAbsent(store, key) : StoreAccess.peek(store, key);
          if (model != null) {
            summaries[i] = summarise(key, model);
          }
        });
    return new Inventory(Arrays.stream(summaries).filter(Objects::nonNull).toList());
  }

  private static @Nullable Model soundOrAbsent(ModelStore store, String key) {
    Model model = StoreAccess.peek(store, key);
    try {
      return model != null ? model : store.require(key);
    } catch (StoreException e) {
      if (e.reason() == StoreException.Reason.ABSENT) {
        return null;
      }
      throw e;
    }
  }

  /**
   * The description holds the origin and a 64-bit hash of each record, so with the records' lengths
   * and checksums it identifies a model without a pass over its streams.
   */
  static ModelSummary summarise(String key, Model model) {
    Entry entry = ModelAccess.entry(model);
    byte[] name = key.getBytes(StandardCharsets.UTF_8);
    ByteBuffer table = ByteBuffer.allocate(2 * Integer.BYTES * (entry.recordCount() + 1));
    table.putInt(name.length).putInt(entry.recordCount());
    long bytes = (long) name.length + entry.documentLength();
    for (int i = 0; i < entry.recordCount(); i++) {
      table.putInt(entry.recordLength(i)).putInt(entry.recordCrc(i));
      bytes += entry.recordLength(i);
    }
    MessageDigest sha = ObjectId.sha256();
    sha.update(table.flip());
    sha.update(name);
    sha.update(entry.documentBuffer().slice(entry.documentOffset(), entry.documentLength()));
    return new ModelSummary(key, ObjectId.hex(sha), bytes);
  }

  /** Returns the positions of the keys from {@code first} to {@code last}, both included. */
  Partitioner.Run range(String first, String last) {
    int from = Collections.binarySearch(keys, first);
    int to = Collections.binarySearch(keys, last);
    return new Partitioner.Run(from < 0 ? ~from : from, to < 0 ? ~to : to + 1);
  }

  /** Returns the digest that a manifest row has if it covers exactly these models. */
  String digest(Partitioner.Run run) {
    if (run.to() - run.from() == 1) {
      return summaries.get(run.from()).fingerprint();
    }
    MessageDigest sha = ObjectId.sha256();
    for (ModelSummary summary : summaries.subList(run.from(), run.to())) {
      sha.update(HexFormat.of().parseHex(summary.fingerprint()));
    }
    return ObjectId.hex(sha);
  }
}
