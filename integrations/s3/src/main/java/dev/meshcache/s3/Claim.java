package dev.meshcache.s3;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/**
 * A notice of what a running push or prune is about to do, under {@code claims/KIND-UUID}: an
 * {@link Envelope} "MCCL" of hashes.
 *
 * <p>Each party writes its own claim and only then reads the others'. Listings are consistent, so
 * of two that clash, at least one sees the other. A claim whose owner died lapses after its kind's
 * lease, by the server's clock; a live owner stops relying on it well before that.
 */
final class Claim implements AutoCloseable {
  static final String FOLDER = "claims/";
  private static final String MAGIC = "MCCL";
  private static final int MAX_BYTES = 256 << 20;

  enum Kind {
    /** A push needs these objects. */
    KEEP(Duration.ofDays(2)),
    /** A prune may delete these objects. */
    DROP(Duration.ofMinutes(15)),
    /** A push is replacing the tag whose name has this hash. */
    MOVE(Duration.ofMinutes(1));

    private final long leaseSeconds;

    Kind(Duration lease) {
      leaseSeconds = lease.toSeconds();
    }

    Duration lease() {
      return Duration.ofSeconds(leaseSeconds);
    }

    String prefix() {
      return name().toLowerCase(Locale.ROOT) + "-";
    }

    boolean isLive(Bucket.ListedObject claim) {
      return claim.name().startsWith(prefix()) && claim.age().compareTo(lease()) < 0;
    }

    boolean isLapsed(Bucket.ListedObject claim) {
      return claim.name().matches(prefix() + "[0-9a-f-]{36}") && !isLive(claim);
    }
  }

  private final Bucket bucket;
  private final Kind kind;
  private final String name;
  private final long startedNanos = System.nanoTime();
  private final long startedMillis = System.currentTimeMillis();
  private volatile boolean withdraw = true;

  Claim(Bucket bucket, Kind kind, Collection<String> hashes) {
    this.bucket = bucket;
    this.kind = kind;
    name = kind.prefix() + UUID.randomUUID();
    Envelope out = new Envelope(MAGIC);
    hashes.forEach(out::hash);
    new Uploads(bucket).put(FOLDER + name, out.finish(), bytes -> {});
  }

  /** Returns the hashes in the other live claims of a kind. */
  Set<String> others(Kind wanted) {
    Set<String> hashes = new HashSet<>();
    for (Bucket.ListedObject item : bucket.list(FOLDER)) {
      Bucket.Fetched claim =
          wanted.isLive(item) && !item.name().equals(name)
              ? bucket.get(FOLDER + item.name(), MAX_BYTES)
              : null;
      if (claim != null) {
        hashes.addAll(
            Envelope.read(
                claim.bytes(), MAGIC, bucket.address.url(FOLDER + item.name()), Claim::hashes));
      }
    }
    return hashes;
  }

  private static List<String> hashes(ByteBuffer in) {
    List<String> hashes = new ArrayList<>();
    while (in.hasRemaining()) {
      hashes.add(Envelope.readHash(in));
    }
    return hashes;
  }

  /** Returns whether so much of the lease is left that a request begun now ends within it. */
  boolean isFresh() {
    // The monotonic clock stands still while a laptop sleeps, and the other one can be set back.
    long millis =
        Math.max(
            (System.nanoTime() - startedNanos) / 1_000_000,
            System.currentTimeMillis() - startedMillis);
    return millis < kind.lease().toMillis() / 2;
  }

  /** Leaves the claim in place at {@link #close()}. */
  void letLapse() {
    withdraw = false;
  }

  @Override
  public void close() {
    if (withdraw) {
      Parallel.tidyUp(() -> bucket.delete(FOLDER + name));
    }
  }
}
