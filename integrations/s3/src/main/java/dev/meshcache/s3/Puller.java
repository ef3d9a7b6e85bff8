package dev.meshcache.s3;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.s3.SharingException.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** One pull: compares the manifest with the store, then fetches, checks and stores what differs. */
final class Puller {
  private static final int ROUNDS = 3;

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
        long evicted = fill(tag.root());
        if (evicted == 0) {
          return new Transfer(
              tag.root().models(), stored.get(), bucket.movedBytes.sum(), bucket.requests.sum());
        }
        // Making room may have evicted models of the tag along with others, which now are gone.
        if (round == ROUNDS) {
          throw tooSmall(
              evicted + " of the tag's " + tag.root().models() + " models were evicted again");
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

  /** Returns how many of the tag's models the store lacks afterwards. */
  private long fill(ManifestRow root) {
    Inventory local = Inventory.of(store, false);
    List<String> keys = new ArrayList<>();
    Map<ObjectId, List<ManifestRow>> wanted = new LinkedHashMap<>();
    Manifest.walk(
        bucket,
        List.of(root),
        row -> {
          Partitioner.Run run = local.range(row.first(), row.last());
          if (run.to() - run.from() == row.models() && local.digest(run).equals(row.digest())) {
            keys.addAll(local.keys.subList(run.from(), run.to()));
            return false;
          }
          if (row.level() == 0) {
            keys.add(row.first());
            wanted.computeIfAbsent(row.object(), bundle -> new ArrayList<>()).add(row);
          }
          return true;
        });
    long bytes = wanted.keySet().stream().mapToLong(ObjectId::size).sum();
    ProgressCounter counter = new ProgressCounter(progress, bytes);
    if (wanted.isEmpty()) {
      return 0;
    }
    // A segment shares more records than a bundle does, so only a hopeless pull is refused here.
    if (bytes / 2 > store.stats().maxBytes()) {
      throw tooSmall("the pull needs " + bytes + " bytes");
    }
    StoreAccess.prepareWrites(store);
    List<Map.Entry<ObjectId, List<ManifestRow>>> bundles = List.copyOf(wanted.entrySet());
    Parallel.run(
        bucket.connection.threads,
        bundles.size(),
        i -> unpack(bundles.get(i).getKey(), bundles.get(i).getValue(), counter));
    Set<String> present = new HashSet<>(store.keys());
    return keys.stream().filter(key -> !present.contains(key)).count();
  }

  private void unpack(ObjectId bundle, List<ManifestRow> rows, ProgressCounter counter) {
    String url = bucket.address.url(bundle.name());
    Map<String, Model> models = read(bundle.download(bucket, counter), url);
    for (ManifestRow row : rows) {
      Model model = models.get(row.first());
      if (model == null
          || !Inventory.summarise(row.first(), model).fingerprint().equals(row.digest())) {
        throw SharingException.damaged(
            url, "it does not hold the " + row.first() + " that the manifest lists");
      }
    }
    Map<String, Model> lacking = new LinkedHashMap<>();
    for (ManifestRow row : rows) {
      String key = row.first();
      // Another process may have stored it meanwhile, and replacing a key waits for the disk.
      Model present = StoreAccess.peek(store, key);
      if (present == null
          || !Inventory.summarise(key, present).fingerprint().equals(row.digest())) {
        lacking.put(key, requireNonNull(models.get(key)));
      }
    }
    StoreAccess.copyAll(store, lacking);
    stored.addAndGet(lacking.size());
  }

  private static Map<String, Model> read(ByteBuffer bundle, String url) {
    try {
      return Bundles.read(bundle);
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
