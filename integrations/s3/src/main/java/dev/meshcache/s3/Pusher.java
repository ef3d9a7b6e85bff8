package dev.meshcache.s3;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.s3.SharingException.Reason;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One push: works out every object's name, claims them, uploads what is lacking, moves the tag. */
final class Pusher {
  private record PlannedBundle(ObjectId id, List<Inventory.Summary> summaries) {}

  private final Bucket bucket;
  private final Uploads uploads;
  private final ModelStore store;
  private final String tagName;
  private final String tagObject;
  private final TransferProgress progress;

  Pusher(Bucket bucket, ModelStore store, String tagName, TransferProgress progress) {
    this.bucket = bucket;
    this.uploads = new Uploads(bucket);
    this.store = store;
    this.tagName = tagName;
    this.tagObject = Tag.FOLDER + tagName;
    this.progress = progress;
  }

  Transfer run() {
    Bucket.Fetched before = bucket.get(tagObject, Tag.MAX_BYTES);
    int previousLimit = previousLimit(before);
    Inventory inventory = Inventory.of(store, true);
    int count = Inventory.countModels(inventory.summaries);
    if (count == 0 || inventory.summaries.size() > ManifestRow.MAX_MODELS) {
      throw new SharingException(
          Reason.LOCAL,
          "the store holds "
              + count
              + " models, and a push takes from 1 to "
              + ManifestRow.MAX_MODELS);
    }
    int limit =
        SizeLimits.bundle(
            inventory.summaries.stream().mapToLong(Inventory.Summary::bytes).sum(), previousLimit);
    List<PlannedBundle> bundles = bundles(inventory, limit);
    List<ManifestRow> rows = new ArrayList<>(count);
    Set<String> needed = new HashSet<>();
    for (PlannedBundle bundle : bundles) {
      needed.add(bundle.id().hash());
      bundle.summaries().forEach(summary -> rows.add(ManifestRow.model(summary, bundle.id())));
    }
    Manifest manifest = Manifest.build(inventory, rows, SizeLimits.page(limit));
    manifest.pages().keySet().forEach(page -> needed.add(page.hash()));

    int moved;
    try (Claim keep = new Claim(bucket, Claim.Kind.KEEP, needed)) {
      Backoff backoff = new Backoff();
      while (!Collections.disjoint(needed, keep.others(Claim.Kind.DROP))) {
        backoff.pause(
            "a prune of "
                + bucket.address.url("")
                + " is removing objects that this push needs; try again in "
                + Claim.Kind.DROP.lease().toMinutes()
                + " minutes");
      }
      moved = upload(bundles, manifest);
      if (!keep.isFresh()) {
        throw new SharingException(
            Reason.CONFLICT,
            "the push took so long that a prune may have overtaken it; push again to finish");
      }
      moveTag(before, new Tag(limit, manifest.root()).encode());
    }
    return new Transfer(count, moved, bucket.movedBytes.sum(), bucket.requests.sum());
  }

  /** A new tag is cut like the default one, with which it probably shares most models. */
  private int previousLimit(Bucket.@Nullable Fetched before) {
    try {
      Tag tag =
          before != null
              ? Tag.decode(before.bytes(), bucket.address.url(tagObject))
              : tagName.equals(S3Remote.DEFAULT_TAG)
                  ? null
                  : Tag.fetch(bucket, S3Remote.DEFAULT_TAG);
      return tag == null ? 0 : tag.bundleLimit();
    } catch (SharingException e) {
      // A push mends a damaged tag, but must not replace that of a later release.
      if (e.reason() == Reason.DAMAGED || (e.reason() == Reason.VERSION && before == null)) {
        return 0;
      }
      throw e;
    }
  }

  private List<PlannedBundle> bundles(Inventory inventory, int limit) {
    List<Partitioner.Run> runs =
        Partitioner.split(inventory.keys, i -> inventory.summaries.get(i).bytes(), limit, 0);
    PlannedBundle[] bundles = new PlannedBundle[runs.size()];
    Parallel.compute(
        bundles.length,
        i -> {
          List<Inventory.Summary> summaries =
              inventory.summaries.subList(runs.get(i).from(), runs.get(i).to());
          try (ObjectBuffer hashOnly = new ObjectBuffer(0, 1)) {
            write(summaries, hashOnly);
            bundles[i] = new PlannedBundle(hashOnly.id(), summaries);
          }
        });
    return List.of(bundles);
  }

  private void write(List<Inventory.Summary> summaries, ObjectBuffer out) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Inventory.Summary summary : summaries) {
      Entry entry = StoreAccess.peekEntry(store, summary.key());
      if (entry == null || !Inventory.summarise(summary.key(), entry).equals(summary)) {
        throw Inventory.changed(summary);
      }
      entries.put(summary.key(), entry);
    }
    Bundles.writeEntries(entries, out);
  }

  /** Returns the number of models sent. An object of the wrong size counts as lacking. */
  private int upload(List<PlannedBundle> all, Manifest manifest) {
    Map<String, Long> sizes = new HashMap<>();
    bucket.list(ObjectId.FOLDER).forEach(object -> sizes.put(object.name(), object.size()));
    Predicate<ObjectId> lacking = id -> sizes.getOrDefault(id.hash(), -1L) != id.size();
    List<PlannedBundle> bundles =
        all.stream()
            .filter(bundle -> lacking.test(bundle.id()))
            .sorted(Comparator.comparingInt(bundle -> -bundle.id().size()))
            .toList();
    List<ObjectId> pages = manifest.pages().keySet().stream().filter(lacking).toList();
    ProgressCounter counter =
        new ProgressCounter(
            progress,
            Stream.concat(bundles.stream().map(PlannedBundle::id), pages.stream())
                .mapToLong(ObjectId::size)
                .sum());
    Parallel.run(
        bucket.connection.threads,
        bundles.size() + pages.size(),
        i -> {
          if (i < bundles.size()) {
            send(bundles.get(i), counter);
          } else {
            ObjectId page = pages.get(i - bundles.size());
            uploads.put(page.name(), requireNonNull(manifest.pages().get(page)), counter);
          }
        });
    return bundles.stream().mapToInt(bundle -> Inventory.countModels(bundle.summaries())).sum();
  }

  private void send(PlannedBundle bundle, ProgressCounter counter) {
    ScratchJob scratch = ScratchJob.open();
    try (scratch;
        ObjectBuffer buffer = new ObjectBuffer(bundle.id().size(), bucket.connection.threads)) {
      write(bundle.summaries(), buffer);
      if (!buffer.id().equals(bundle.id())) {
        throw Inventory.changed(bundle.summaries().get(0));
      }
      try {
        uploads.put(bundle.id().name(), buffer.bytes(), counter);
      } catch (Error e) {
        // A thread that could not be started leaves the others sending their parts.
        scratch.abandon();
        throw e;
      }
    }
  }

  /**
   * Some servers accept a conditional write and ignore its condition, so the tag is also compared
   * and written under a claim.
   */
  private void moveTag(Bucket.@Nullable Fetched before, ByteBuffer tag) {
    String hash = ObjectId.of(StandardCharsets.UTF_8.encode(tagName)).hash();
    Backoff backoff = new Backoff();
    while (true) {
      try (Claim move = new Claim(bucket, Claim.Kind.MOVE, List.of(hash))) {
        if (!move.others(Claim.Kind.MOVE).contains(hash)) {
          Bucket.Fetched now = bucket.get(tagObject, Tag.MAX_BYTES);
          if (holds(now, tag)) {
            return;
          }
          if (before == null ? now != null : !holds(now, before.bytes())) {
            throw overtaken();
          }
          if (move.isFresh()) {
            // A write whose reply was lost fails its own condition when it is repeated.
            if (uploads.replace(tagObject, tag, now == null ? null : now.etag())
                || holds(bucket.get(tagObject, Tag.MAX_BYTES), tag)) {
              return;
            }
            throw overtaken();
          }
        }
      }
      backoff.pause("other pushes keep " + bucket.address.url(tagObject) + " busy; try again");
    }
  }

  private static boolean holds(Bucket.@Nullable Fetched object, ByteBuffer bytes) {
    return object != null && object.bytes().equals(bytes);
  }

  private SharingException overtaken() {
    return new SharingException(
        Reason.CONFLICT,
        "another push changed "
            + bucket.address.url(tagObject)
            + " meanwhile; push again to replace it, or use another tag");
  }
}
