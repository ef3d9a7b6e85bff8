package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the model that a game holds up to date with its file, and is disposed with it. The model is
 * no subclass, since {@code AssetManager.containsAsset} goes by its class.
 */
final class LoadedModel implements Disposable {
  /** One thread, so that a watch starts before it ends and saves stay in order. */
  private static final class Background {
    static final Executor THREAD =
        new ThreadPoolExecutor(
            0, 1, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), LoadedModel::newThread);
  }

  private final Model model = new Model();
  private final List<Revision> retired = new ArrayList<>();
  private volatile Revision current;
  private volatile boolean disposed;
  private @Nullable Disposable watch; // Only for the background thread.

  private LoadedModel(Revision first) {
    current = first;
    show(first.content());
    model.manageDisposable(this);
  }

  static Model upload(Revision first) {
    first.upload();
    LoadedModel loaded = new LoadedModel(first);
    Source.Changes changes = first.changes();
    if (changes != null) {
      // Not before the next frame, so that it does not slow finishLoading. A watch reports a save
      // that came before it too.
      first.app().postRunnable(() -> Background.THREAD.execute(() -> loaded.follow(changes)));
    }
    return loaded.model;
  }

  static @Nullable LoadedModel of(Model model) {
    for (Disposable managed : model.getManagedDisposables()) {
      if (managed instanceof LoadedModel loaded) {
        return loaded;
      }
    }
    return null;
  }

  Revision current() {
    return current;
  }

  boolean hasRetired(Revision revision) {
    return retired.contains(revision);
  }

  /** Disposes the earlier revisions that no instance shows any more. */
  void sweep() {
    for (int i = retired.size() - 1; i >= 0; i--) {
      if (!retired.get(i).hasCopies()) {
        retired.remove(i).dispose();
      }
    }
  }

  @Override
  public void dispose() {
    disposed = true;
    retired.forEach(Revision::dispose);
    retired.clear();
    current.dispose();
    if (current.changes() != null) {
      Background.THREAD.execute(this::stopFollowing);
    }
  }

  private void follow(Source.Changes changes) {
    try {
      if (!disposed) {
        watch = changes.watch(saved -> Background.THREAD.execute(() -> convert(saved)));
      }
    } catch (RuntimeException e) {
      Log.debug(current.name() + " will not be reloaded: " + e.getMessage());
    }
  }

  private void stopFollowing() {
    if (watch != null) {
      watch.dispose();
      watch = null;
    }
  }

  private void convert(dev.meshcache.Model saved) {
    try {
      if (!disposed) {
        Revision next = current.next(saved);
        next.app().postRunnable(() -> replaceWith(next));
      }
    } catch (RuntimeException e) {
      warnNotReloaded(e);
    }
  }

  private void replaceWith(Revision next) {
    if (disposed) {
      next.dispose();
      return;
    }
    try {
      next.upload();
    } catch (RuntimeException e) {
      warnNotReloaded(e);
      return;
    }
    current.markReplaced();
    retired.add(current);
    current = next;
    show(next.content());
    sweep();
  }

  private void show(Model content) {
    replace(model.nodes, content.nodes);
    replace(model.materials, content.materials);
    replace(model.animations, content.animations);
    replace(model.meshes, content.meshes);
    replace(model.meshParts, content.meshParts);
  }

  private static <T> void replace(Array<T> target, Array<T> values) {
    target.clear();
    target.addAll(values);
  }

  private static void warnNotReloaded(RuntimeException e) {
    Log.warn("keeping the old model, since the saved one failed: " + e.getMessage());
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "meshcache-gdx-reload");
    thread.setDaemon(true);
    return thread;
  }
}
