package dev.meshcache.gdx;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetDescriptor;
import com.badlogic.gdx.assets.AssetLoaderParameters;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.assets.loaders.AsynchronousAssetLoader;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.utils.Array;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The asset loader of one source. What the source lacks goes to the loader that this one replaced.
 *
 * <p>A manager works on one model at a time, so one place is enough to hand it from thread to
 * thread. A model in that place holds nothing of the GPU's, so no way of ending a load can leak.
 */
final class SourceLoader extends AsynchronousAssetLoader<Model, AssetLoaderParameters<Model>> {
  private final Source source;
  private final @Nullable AsynchronousAssetLoader<Model, AssetLoaderParameters<Model>> replaced;
  private final Set<String> passedOn = ConcurrentHashMap.newKeySet();
  private @Nullable Revision converted;
  private volatile boolean cancelled;

  @SuppressWarnings("unchecked") // The manager keeps its loaders raw.
  private SourceLoader(AssetManager assets, String suffix, Source source) {
    super(assets.getFileHandleResolver());
    this.source = source;
    this.replaced =
        assets.getLoader(Model.class, suffix) instanceof AsynchronousAssetLoader<?, ?> earlier
            ? (AsynchronousAssetLoader<Model, AssetLoaderParameters<Model>>) earlier
            : null;
  }

  /** The longest suffix wins, so the empty one gets every format that has no loader of its own. */
  static void register(AssetManager assets, Source source) {
    ClassPreloader.prepare();
    for (String suffix : new String[] {".obj", ""}) {
      assets.setLoader(Model.class, suffix, new SourceLoader(assets, suffix, source));
    }
  }

  @Override
  public FileHandle resolve(String name) {
    return replaced == null ? super.resolve(name) : replaced.resolve(name);
  }

  @Override
  @SuppressWarnings("rawtypes") // As libGDX declares it.
  public @Nullable Array<AssetDescriptor> getDependencies(
      String name, FileHandle file, AssetLoaderParameters<Model> parameters) {
    if (replaced != null && !source.has(name)) {
      passedOn.add(name);
      return replaced.getDependencies(name, file, parameters);
    }
    passedOn.remove(name);
    return null;
  }

  @Override
  public void loadAsync(
      AssetManager assets, String name, FileHandle file, AssetLoaderParameters<Model> parameters) {
    if (replaced != null && passedOn.contains(name)) {
      replaced.loadAsync(assets, name, file, parameters);
      return;
    }
    cancelled = false;
    discard(exchange(new Revision(Gdx.app, name, source.load(name), source.changes(name))));
    if (cancelled) {
      discard(exchange(null));
    }
  }

  /** Called on the render thread, perhaps while {@link #loadAsync} runs. */
  @Override
  public void unloadAsync(
      AssetManager assets, String name, FileHandle file, AssetLoaderParameters<Model> parameters) {
    if (replaced != null && passedOn.contains(name)) {
      replaced.unloadAsync(assets, name, file, parameters);
      return;
    }
    cancelled = true;
    discard(exchange(null));
  }

  @Override
  public Model loadSync(
      AssetManager assets, String name, FileHandle file, AssetLoaderParameters<Model> parameters) {
    if (replaced != null && passedOn.remove(name)) {
      return replaced.loadSync(assets, name, file, parameters);
    }
    return LoadedModel.upload(requireNonNull(exchange(null), name));
  }

  private synchronized @Nullable Revision exchange(@Nullable Revision next) {
    Revision previous = converted;
    converted = next;
    return previous;
  }

  private static void discard(@Nullable Revision unused) {
    if (unused != null) {
      unused.dispose();
    }
  }
}
