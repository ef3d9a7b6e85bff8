package dev.meshcache.loader.internal.watch;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.load.CompletedLoad;
import dev.meshcache.loader.internal.load.FailureReporter;
import dev.meshcache.loader.internal.load.PathResolver;
import dev.meshcache.loader.internal.schedule.LoadScheduler;
import dev.meshcache.loader.internal.schedule.Threads;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.ModelFiles;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The watches of one cache. The {@link Poller} only says which model to look at: what changed is
 * decided by the same stamps and origins as a hit. All state belongs to one thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each task handles its own failures.
public final class HotReload {
  /** A model is loaded once its files are the same at two looks this far apart. */
  private static final long TICK_MS = 150;

  private final AssetRoot root;
  private final PathResolver paths;
  private final Function<Path, @Nullable Model> lastLoaded;
  private final LoadScheduler scheduler;
  private final FailureReporter reporter;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("watch"));
  private final Poller poller;

  /** What is looked at on the next tick. */
  private final Set<Target> due = new LinkedHashSet<>();

  private int subscriptions;
  private @Nullable Future<?> ticks;
  private volatile boolean closed;
  private boolean warned;

  /** What the poller makes due, by running it. */
  private abstract class Target implements Runnable {
    boolean ended;

    abstract void look();

    @Override
    public void run() {
      due.add(this);
    }

    void end() {
      ended = true;
      poller.listen(this, Set.of());
    }
  }

  /** One call of {@link #add}. */
  private final class Subscription extends Target {
    final @Nullable Path folder;
    final Consumer<? super CompletedLoad> callback;
    final Map<Path, Source> sources = new LinkedHashMap<>();
    final AtomicBoolean cancelled = new AtomicBoolean();

    Subscription(@Nullable Path folder, Consumer<? super CompletedLoad> callback) {
      this.folder = folder;
      this.callback = callback;
    }

    @Override
    void look() {
      if (folder == null) {
        return;
      }
      ModelFiles found = paths.modelsUnder(folder);
      Set<Subject> subjects = new HashSet<>();
      subjects.add(new Subject.Contents(folder.toAbsolutePath()));
      found.folders().forEach(below -> subjects.add(new Subject.Contents(below.toAbsolutePath())));
      poller.listen(this, subjects);
      Set<Path> gone = new HashSet<>(sources.keySet());
      for (Path file : found.files()) {
        if (!gone.remove(file)) {
          Source source = new Source(this, new WatchedFile(file, null));
          sources.put(file, source);
          due.add(source);
        }
      }
      gone.forEach(file -> requireNonNull(sources.remove(file)).end());
    }

    @Override
    void end() {
      super.end();
      sources.values().forEach(Source::end);
    }
  }

  /** One model of a subscription. */
  private final class Source extends Target {
    final Subscription subscription;
    final WatchedFile watched;

    Source(Subscription subscription, WatchedFile watched) {
      this.subscription = subscription;
      this.watched = watched;
    }

    @Override
    void look() {
      Set<Subject> subjects = new HashSet<>();
      WatchedFile.Step step = watched.look(root, subjects);
      poller.listen(this, subjects);
      if (step == WatchedFile.Step.LOOK_AGAIN) {
        due.add(this);
      } else if (step == WatchedFile.Step.LOAD) {
        load();
      }
    }

    private void load() {
      try {
        scheduler
            .submit(watched.file(), LoadScheduler.DEFAULT_PRIORITY, true, result -> result)
            .whenComplete((result, thrown) -> later(() -> deliver(result, thrown)));
      } catch (RuntimeException | Error refused) {
        deliver(null, refused);
      }
    }

    private void deliver(@Nullable CompletedLoad result, @Nullable Throwable thrown) {
      due.add(this);
      boolean news = watched.finishLoad(result);
      if (closed || subscription.cancelled.get()) {
        return;
      }
      if (thrown != null) {
        reporter.report(ImportFailure.of(watched.file().toString(), thrown));
      } else if (news) {
        FailureReporter.call(subscription.callback, requireNonNull(result));
      }
    }
  }

  /** Takes a way to the model that the user may be taken to have of a file, fresh or not. */
  public HotReload(
      AssetRoot root,
      PathResolver paths,
      Function<Path, @Nullable Model> lastLoaded,
      LoadScheduler scheduler,
      FailureReporter reporter) {
    this.root = root;
    this.paths = paths;
    this.lastLoaded = lastLoaded;
    this.scheduler = scheduler;
    this.reporter = reporter;
    poller = new Poller(Notices.ofThisSystem(), paths::isModel);
  }

  /**
   * Watches the files, and with a folder, whatever models come to be under it. Returns what ends
   * the watch.
   */
  public Runnable add(
      List<Path> files, @Nullable Path folder, Consumer<? super CompletedLoad> callback) {
    Subscription subscription = new Subscription(folder, callback);
    for (Path file : files) {
      WatchedFile watched = new WatchedFile(file, lastLoaded.apply(file));
      subscription.sources.put(file, new Source(subscription, watched));
    }
    later(() -> start(subscription));
    return () -> {
      if (!subscription.cancelled.getAndSet(true)) {
        later(() -> end(subscription));
      }
    };
  }

  private void start(Subscription subscription) {
    due.add(subscription);
    due.addAll(subscription.sources.values());
    if (subscriptions++ == 0) {
      ticks = thread.scheduleWithFixedDelay(this::tick, TICK_MS, TICK_MS, TimeUnit.MILLISECONDS);
    }
  }

  private void end(Subscription subscription) {
    subscription.end();
    if (--subscriptions == 0) {
      requireNonNull(ticks).cancel(false);
      due.clear();
    }
  }

  /** Never throws, which would end the ticks. */
  private void tick() {
    try {
      boolean sound = guarded(poller::poll);
      for (Target target : List.copyOf(due)) {
        due.remove(target);
        if (!target.ended && !guarded(target::look)) {
          due.add(target);
          sound = false;
        }
      }
      warned &= !sound;
    } catch (RuntimeException | Error unreported) {
      // Even the warning failed, as it does with no heap left. The next tick tries again.
      warned = false;
    }
  }

  private void later(Runnable task) {
    try {
      thread.execute(() -> guarded(task));
    } catch (RejectedExecutionException shutDown) {
      // The cache is closed.
    }
  }

  /** Returns whether the task succeeded. */
  private boolean guarded(Runnable task) {
    try {
      task.run();
      return true;
    } catch (RuntimeException | Error failure) {
      // What failed is tried again on every tick, so only the first failure of a run is told.
      if (!warned && !closed) {
        warned = true;
        FailureReporter.warn("watching failed, and goes on", failure);
        if (failure instanceof RuntimeException exception) {
          reporter.report(exception);
        }
      }
      return false;
    }
  }

  public void close() {
    closed = true;
    later(poller::close);
    thread.shutdown();
  }
}
