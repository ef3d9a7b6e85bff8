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
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The watches of one cache. An event only says when to look: what changed is decided by the same
 * stamps and origins as a hit, so lost, doubled and reordered events do no harm. All state but the
 * list of watches belongs to one thread.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Each callback handles its own failures.
public final class HotReload {
  /** A model is loaded once its files are the same at two looks this far apart. */
  private static final long QUIET_MS = 150;

  private static final long POLL_MS = 1000;

  private final AssetRoot root;
  private final PathResolver paths;
  private final Function<Path, @Nullable Model> lastLoaded;
  private final LoadScheduler scheduler;
  private final FailureReporter reporter;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("watch"));
  private final FolderEvents events = new FolderEvents(() -> lookIn(QUIET_MS));
  private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean due = new AtomicBoolean();
  private boolean warned;

  private static final class Subscription {
    final @Nullable Path folder;
    final Consumer<? super CompletedLoad> callback;
    Map<Path, WatchedFile> files = new LinkedHashMap<>();

    Subscription(@Nullable Path folder, Consumer<? super CompletedLoad> callback) {
      this.folder = folder;
      this.callback = callback;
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
  }

  /**
   * Watches the files, and with a folder, whatever models come to be under it. Returns what ends
   * the watch.
   */
  public Runnable add(
      List<Path> files, @Nullable Path folder, Consumer<? super CompletedLoad> callback) {
    Subscription subscription = new Subscription(folder, callback);
    for (Path file : files) {
      subscription.files.put(file, new WatchedFile(file, lastLoaded.apply(file)));
    }
    subscriptions.add(subscription);
    lookIn(QUIET_MS);
    return () -> {
      subscriptions.remove(subscription);
      lookIn(QUIET_MS);
    };
  }

  private void lookIn(long millis) {
    if (due.compareAndSet(false, true)) {
      later(this::look, millis);
    }
  }

  private void later(Runnable task, long millis) {
    try {
      thread.schedule(() -> guarded(task), millis, TimeUnit.MILLISECONDS);
    } catch (RejectedExecutionException closed) {
      subscriptions.clear();
    }
  }

  private void guarded(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException failure) {
      reporter.report(failure);
      FailureReporter.warn("watching failed, and goes on", failure);
      lookIn(POLL_MS);
    }
  }

  private void look() {
    due.set(false);
    Set<Path> folders = new HashSet<>();
    boolean again = false;
    for (Subscription subscription : subscriptions) {
      if (subscription.folder != null) {
        rescan(subscription, subscription.folder, folders);
      }
      for (WatchedFile watched : subscription.files.values()) {
        WatchedFile.Step step = watched.look(root, folders);
        again |= step == WatchedFile.Step.LOOK_AGAIN;
        if (step == WatchedFile.Step.LOAD) {
          load(subscription, watched);
        }
      }
    }
    try {
      if (events.watch(folders) || again) {
        lookIn(QUIET_MS);
      }
    } catch (IOException noEvents) {
      // One failure may be a folder that vanished just now; the next look tries again either way.
      if (!warned) {
        FailureReporter.warn("looking for changes every second: " + noEvents.getMessage(), null);
        warned = true;
      }
      lookIn(POLL_MS);
    }
  }

  private void rescan(Subscription subscription, Path folder, Set<Path> folders) {
    ModelFiles found = paths.modelsUnder(folder);
    folders.add(folder.toAbsolutePath());
    found.folders().forEach(below -> folders.add(below.toAbsolutePath()));
    Map<Path, WatchedFile> files = new LinkedHashMap<>();
    for (Path file : found.files()) {
      WatchedFile watched = subscription.files.get(file);
      files.put(file, watched != null ? watched : new WatchedFile(file, null));
    }
    subscription.files = files;
  }

  private void load(Subscription subscription, WatchedFile watched) {
    scheduler
        .submit(watched.file(), LoadScheduler.DEFAULT_PRIORITY, true, result -> result)
        .whenComplete(
            (result, thrown) -> later(() -> deliver(subscription, watched, result, thrown), 0));
  }

  private void deliver(
      Subscription subscription,
      WatchedFile watched,
      @Nullable CompletedLoad result,
      @Nullable Throwable thrown) {
    boolean news = watched.finishLoad(result);
    if (subscriptions.contains(subscription)) {
      lookIn(QUIET_MS);
      if (thrown != null) {
        reporter.report(ImportFailure.of(watched.file().toString(), thrown));
      } else if (news) {
        FailureReporter.call(subscription.callback, requireNonNull(result));
      }
    }
  }

  public void close() {
    subscriptions.clear();
    // A look with no watches left releases the watcher, on the thread that owns it.
    later(this::look, 0);
    thread.shutdown();
  }
}
