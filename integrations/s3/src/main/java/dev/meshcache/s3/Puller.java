package dev.meshcache.s3;

import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.s3.SharingException.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One pull: compares the manifest with the store, then fetches, checks and stores what differs. */
final class Puller {
  private static final int ROUNDS = 3;

  /** The tag's models, and how many of them the store lacks afterwards. */
  private record Filled(int models, long evicted) {}

  private final Bucket bucket;
  private final ModelStore store;
  private final String tagName;
  private final TransferProgress progress;
  private final AtomicInteger stored = new AtomicInteger();

  Puller(Bucket bucket, ModelStore store, String tagName, TransferProgress progress) {
    this.bucket = bucket;
    this.store = store;
    this.tagName = tagName;
    this.progress = progress;
  }

  Transfer run() {
    Tag tag = fetchTag();
    for (int round = 1; ; round++) {
      try {
        Filled filled = fill(tag.root());
        if (filled.evicted() == 0) {
          return new Transfer(
              filled.models(), stored.get(), bucket.movedBytes.sum(), bucket.requests.sum());
        }
        // Making room may have evicted models of the tag along with others, which now are gone.
        if (round == ROUNDS) {
          throw tooSmall(
              filled.evicted() + " of the tag's " + filled.models() + " models were evicted again");
        }
      } catch (SharingException e) {
        // The tag may have moved on, and a prune removed what the old one needed.
        Tag current = e.reason() == Reason.DAMAGED && round < ROUNDS ? fetchTag() : tag;
        if (current.equals(tag)) {
          throw e;
        }
        tag = current;
      }
    }
  }

  private Tag fetchTag() {
    Tag tag = Tag.fetch(bucket, tagName);
    if (tag == null) {
      throw new SharingException(
          Reason.NO_TAG,
          "nothing was pushed to " + bucket.address.url("") + " under the tag " + tagName);
    }
    return tag;
  }

  private Filled fill(ManifestRow root) {
    Inventory local = Inventory.of(store, false);
    List<String> keys = new ArrayList<>();
    Set<String> textures = ConcurrentHashMap.newKeySet();
    Map<ObjectId, List<ManifestRow>> wanted = new LinkedHashMap<>();
    Manifest.walk(
        bucket,
        List.of(root),
        row -> {
          Partitioner.Run run = local.range(row.first(), row.last());
          if (run.to() - run.from() == row.models() && local.digest(run).equals(row.digest())) {
            for (Inventory.Summary summary : local.summaries.subList(run.from(), run.to())) {
              (summary.texture() ? textures : keys).add(summary.key());
            }
            return false;
          }
          if (row.level() == 0) {
            // The inventory leaves out a texture that no model links to yet.
            Entry unlinked = run.from() == run.to() ? matching(row) : null;
            if (unlinked != null && unlinked.isTexture()) {
              textures.add(row.first());
            } else {
              keys.add(row.first());
              wanted.computeIfAbsent(row.object(), bundle -> new ArrayList<>()).add(row);
            }
          }
          return true;
        });
    long bytes = wanted.keySet().stream().mapToLong(ObjectId::size).sum();
    ProgressCounter counter = new ProgressCounter(progress, bytes);
    if (wanted.isEmpty()) {
      return new Filled(keys.size(), 0);
    }
    // A segment shares more records than a bundle does, so only a hopeless pull is refused here.
    if (bytes / 2 > store.stats().maxBytes()) {
      throw tooSmall("the pull needs " + bytes + " bytes");
    }
    StoreAccess.prepareWrites(store, 0);
    List<Map.Entry<ObjectId, List<ManifestRow>>> bundles = List.copyOf(wanted.entrySet());
    Parallel.run(
        bucket.connection.threads,
        bundles.size(),
        i -> {
          ScratchJob scratch = ScratchJob.open();
          try (scratch) {
            textures.addAll(unpack(bundles.get(i).getKey(), bundles.get(i).getValue(), counter));
          }
        });
    keys.removeIf(textures::contains);
    Set<String> present = new HashSet<>(store.keys());
    return new Filled(keys.size(), keys.stream().filter(key -> !present.contains(key)).count());
  }

  /** Stores the rows' entries, and returns the keys of those that are textures. */
  private List<String> unpack(ObjectId bundle, List<ManifestRow> rows, ProgressCounter counter) {
    String url = bucket.address.url(bundle.name());
    Map<String, Entry> entries = read(bundle.download(bucket, counter), url);
    Map<String, Entry> lacking = new LinkedHashMap<>();
    List<String> textures = new ArrayList<>();
    for (ManifestRow row : rows) {
      Entry entry = entries.get(row.first());
      if (entry == null || !matches(row, entry)) {
        throw SharingException.damaged(
            url, "it does not hold the " + row.first() + " that the manifest lists");
      }
      // Another process may have stored it meanwhile, and replacing a key waits for the disk.
      if (matching(row) == null) {
        lacking.put(row.first(), entry);
      }
      if (entry.isTexture()) {
        textures.add(row.first());
      }
    }
    StoreAccess.copyAll(store, lacking);
    stored.addAndGet((int) lacking.values().stream().filter(entry -> !entry.isTexture()).count());
    return textures;
  }

  /** Returns the store's entry if it is the one that the row lists. */
  private @Nullable Entry matching(ManifestRow row) {
    Entry present = StoreAccess.peekEntry(store, row.first());
    return present != null && matches(row, present) ? present : null;
  }

  private static boolean matches(ManifestRow row, Entry entry) {
    return Inventory.summarise(row.first(), entry).fingerprint().equals(row.digest());
  }

  private static Map<String, Entry> read(ByteBuffer bundle, String url) {
    try {
      return Bundles.readEntries(bundle);
    } catch (StoreException e) {
      throw switch (e.reason()) {
        case LATER_VERSION ->
            new SharingException(
                Reason.VERSION, url + ": " + e.getMessage() + "; upgrade meshcache");
        case OLD_VERSION ->
            new SharingException(
                Reason.VERSION, url + ": " + e.getMessage() + "; push again with this release");
        case DAMAGED -> SharingException.damaged(url, String.valueOf(e.getMessage()));
        default -> e;
      };
    }
  }

  private SharingException tooSmall(String sign) {
    return new SharingException(
        Reason.LOCAL,
        "the store's budget of " + store.stats().maxBytes() + " bytes is too small: " + sign);
  }
}
