package dev.meshcache.s3;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.store.layout.Entry;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys of a store's models and their textures in order, each with its entry's fingerprint and
 * size. Holds no entry.
 */
final class Inventory {
  record Summary(String key, String fingerprint, long bytes, boolean texture) {}

  final List<Summary> summaries;
  final List<String> keys;

  Inventory(List<Summary> summaries) {
    this.summaries = summaries;
    this.keys = summaries.stream().map(Summary::key).toList();
  }

  /** A damaged entry throws if {@code strict}, and otherwise counts as absent. */
  static Inventory of(ModelStore store, boolean strict) {
    List<String> keys = store.keys();
    Map<String, Summary> summaries = new ConcurrentSkipListMap<>();
    Parallel.compute(
        keys.size(),
        i -> {
          String key = keys.get(i);
          Model model = strict ? soundOrAbsent(store, key) : StoreAccess.peek(store, key);
          if (model != null) {
            // Its textures are taken from this very entry, which another may replace at any time.
            Entry entry = ModelAccess.entry(model);
            summaries.put(key, summarise(key, entry));
            entry
                .textures()
                .forEach((name, texture) -> add(summarise(name, texture), summaries, strict));
          }
        });
    return new Inventory(List.copyOf(summaries.values()));
  }

  private static void add(Summary texture, Map<String, Summary> summaries, boolean strict) {
    Summary known = summaries.putIfAbsent(texture.key(), texture);
    if (strict && known != null && !known.equals(texture)) {
      throw changed(texture);
    }
  }

  static SharingException changed(Summary summary) {
    return new SharingException(
        SharingException.Reason.CONFLICT,
        summary.key() + " changed in the store during the push; push again");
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
  static Summary summarise(String key, Entry entry) {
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
    Slices.update(
        sha, entry.documentBuffer().slice(entry.documentOffset(), entry.documentLength()));
    sha.update(entry.linkBytes());
    return new Summary(key, ObjectId.hex(sha), bytes, entry.isTexture());
  }

  static int countModels(List<Summary> summaries) {
    return (int) summaries.stream().filter(summary -> !summary.texture()).count();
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
    for (Summary summary : summaries.subList(run.from(), run.to())) {
      sha.update(HexFormat.of().parseHex(summary.fingerprint()));
    }
    return ObjectId.hex(sha);
  }
}
