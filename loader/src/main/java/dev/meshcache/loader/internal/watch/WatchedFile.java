package dev.meshcache.loader.internal.watch;

import dev.meshcache.Model;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.internal.freshness.Origin;
import dev.meshcache.loader.internal.freshness.SourceScan;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.Lookups;
import dev.meshcache.loader.internal.source.Stamp;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One model under watch: whether its files have changed and then come to rest. For one thread. */
final class WatchedFile {
  /** What the watch should do about the file. */
  enum Step {
    NOTHING,
    LOOK_AGAIN,
    LOAD
  }

  private record Collector(Set<Subject> subjects) implements Lookups {
    @Override
    public void file(Path path) {
      subjects.add(new Subject.File(path));
    }

    @Override
    public void name(Path folder, String folded) {
      subjects.add(new Subject.Name(folder, folded));
    }
  }

  /** Enough looks to outlast the coarsest clock, and an end for files dated in the future. */
  private static final int MAX_UNSETTLED_LOOKS = 20;

  private final Path file;
  private byte @Nullable [] delivered;
  private @Nullable Origin lastRead;
  private @Nullable String lastFailure;
  private long seen;
  private long loaded;
  private int unsettledLooks;
  private boolean loading;

  /** Takes the model that the user is taken to have, if any. */
  WatchedFile(Path file, @Nullable Model known) {
    this.file = file;
    delivered = known == null ? null : ModelAccess.origin(known);
    lastRead = Origin.of(known);
  }

  Path file() {
    return file;
  }

  /** Looks at the model's files, and adds what decides their states to {@code subjects}. */
  Step look(AssetRoot root, Set<Subject> subjects) {
    subjects.add(new Subject.File(file.toAbsolutePath()));
    Stamp stamp = stamp(root, subjects);
    if (loading) {
      return Step.NOTHING;
    }
    if (stamp.value() != seen) {
      seen = stamp.value();
      unsettledLooks = 0;
      return Step.LOOK_AGAIN;
    }
    if (!stamp.isSettled() && unsettledLooks++ < MAX_UNSETTLED_LOOKS) {
      return Step.LOOK_AGAIN;
    }
    if (seen == loaded) {
      return Step.NOTHING;
    }
    loaded = seen;
    loading = true;
    return Step.LOAD;
  }

  private Stamp stamp(AssetRoot root, Set<Subject> subjects) {
    if (lastRead != null) {
      return new SourceScan(root, file, lastRead, new Collector(subjects)).stamp();
    }
    Stamp stamp = new Stamp();
    stamp.add(FileState.ifPresent(file));
    return stamp;
  }

  /** Takes the result of a {@link Step#LOAD}, or null for none, and returns whether it is news. */
  boolean finishLoad(@Nullable CompletedLoad result) {
    loading = false;
    if (result == null) {
      return false;
    }
    Origin origin = result.origin();
    // A failed import's references count too: the export may be waiting for one of them.
    lastRead = origin != null ? origin : lastRead;
    String failure = result.failure() == null ? null : result.failure().problem();
    boolean recovered = lastFailure != null && failure == null;
    boolean news = failure != null && !failure.equals(lastFailure);
    lastFailure = failure;
    if (failure == null) {
      byte[] now = ModelAccess.origin(result.model());
      news = recovered || !Arrays.equals(now, delivered);
      delivered = now;
    }
    return news;
  }
}
