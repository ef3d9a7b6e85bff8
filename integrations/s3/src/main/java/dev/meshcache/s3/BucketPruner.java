package dev.meshcache.s3;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** One prune: finds the garbage, claims it, looks again at who needs what, and deletes the rest. */
final class BucketPruner {
  private final Bucket bucket;
  private final Duration grace;
  private final Set<String> needed = new HashSet<>();
  private final Set<String> walked = new HashSet<>();
  private final AtomicInteger objects = new AtomicInteger();
  private final AtomicLong bytes = new AtomicLong();

  BucketPruner(Bucket bucket, Duration grace) {
    this.bucket = bucket;
    this.grace = grace;
  }

  Pruned run() {
    markTags();
    List<Bucket.ListedObject> garbage =
        bucket.list(ObjectId.FOLDER).stream()
            .filter(item -> ObjectId.isHash(item.name()) && !needed.contains(item.name()))
            .filter(item -> item.age().compareTo(grace) >= 0)
            .toList();
    while (!garbage.isEmpty()) {
      List<Bucket.ListedObject> rest = sweep(garbage);
      if (rest.size() == garbage.size()) {
        throw new SharingException(
            SharingException.Reason.UNREACHABLE,
            "the server is too slow for a safe prune of " + bucket.address.url(""));
      }
      garbage = rest;
    }
    for (Bucket.ListedObject claim : bucket.list(Claim.FOLDER)) {
      if (Arrays.stream(Claim.Kind.values()).anyMatch(kind -> kind.isLapsed(claim))) {
        bucket.delete(Claim.FOLDER + claim.name());
      }
    }
    Duration lease = Claim.Kind.KEEP.lease();
    Parallel.tidyUp(
        () -> new Uploads(bucket).abortOlderThan(grace.compareTo(lease) > 0 ? grace : lease));
    return new Pruned(objects.get(), bytes.get());
  }

  /** Returns what was left when the claim grew old. */
  private List<Bucket.ListedObject> sweep(List<Bucket.ListedObject> garbage) {
    Queue<Bucket.ListedObject> rest = new ConcurrentLinkedQueue<>();
    try (Claim drop =
        new Claim(
            bucket, Claim.Kind.DROP, garbage.stream().map(Bucket.ListedObject::name).toList())) {
      // Claims first: a push withdraws its claim only after it has written its tag.
      needed.addAll(drop.others(Claim.Kind.KEEP));
      markTags();
      Parallel.run(
          bucket.connection.threads,
          garbage.size(),
          i -> {
            Bucket.ListedObject item = garbage.get(i);
            if (needed.contains(item.name())) {
              return;
            }
            if (!drop.isFresh()) {
              rest.add(item);
              return;
            }
            try {
              bucket.delete(ObjectId.FOLDER + item.name());
            } catch (SharingException e) {
              // The server may yet carry out a delete that it did not answer.
              if (e.reason() != SharingException.Reason.CREDENTIALS) {
                drop.letLapse();
              }
              throw e;
            }
            objects.incrementAndGet();
            bytes.addAndGet(item.size());
          });
    }
    return List.copyOf(rest);
  }

  private void markTags() {
    List<String> names =
        bucket.list(Tag.FOLDER).stream()
            .map(Bucket.ListedObject::name)
            .filter(Tag::isName)
            .toList();
    Queue<ManifestRow> roots = new ConcurrentLinkedQueue<>();
    Parallel.run(
        bucket.connection.threads,
        names.size(),
        i -> {
          Tag tag = Tag.fetch(bucket, names.get(i));
          if (tag != null) {
            roots.add(tag.root());
          }
        });
    Manifest.walk(
        bucket,
        List.copyOf(roots),
        row -> {
          needed.add(row.object().hash());
          return row.level() > 0 && walked.add(row.object().hash());
        });
  }
}
