package dev.meshcache.gdx;

import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Model;
import dev.meshcache.loader.ModelCache;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The models of a folder, through a cache. No other class calls the loader, which is optional. */
final class FolderSource implements Source {
  private final ModelCache cache;
  private final Path root;

  FolderSource(ModelCache cache, Path folder) {
    this.cache = cache;
    this.root = folder.toAbsolutePath().normalize();
  }

  @Override
  public boolean has(String name) {
    Path file = resolve(name);
    return file != null && file.startsWith(root) && cache.exists(file);
  }

  @Override
  public Model load(String name) {
    Path file = resolve(name);
    if (file == null) {
      if (root.equals(cache.resolve(""))) {
        // A pack may have it all the same.
        return cache.loadModel(name);
      }
      throw new GdxRuntimeException(name + " is no file name on this system");
    }
    if (!file.startsWith(root)) {
      throw new GdxRuntimeException(name + " is outside " + root);
    }
    return cache.loadModel(file);
  }

  @Override
  public @Nullable Changes changes(String name) {
    Path file = resolve(name);
    // A shipped game, which has only packs, should not poll for sources.
    if (file == null
        || !file.getFileSystem().equals(FileSystems.getDefault())
        || !Files.isRegularFile(file)) {
      return null;
    }
    return new Saves(cache, file);
  }

  /** Returns null if no file on this system can have the name. */
  private @Nullable Path resolve(String name) {
    try {
      return root.resolve(name).normalize();
    } catch (InvalidPathException unencodable) {
      return resolveThroughCache(name);
    }
  }

  /** Only the cache takes accents under {@code LANG=C}. Its asset root may be another folder. */
  private @Nullable Path resolveThroughCache(String name) {
    try {
      Path file = cache.resolve(name);
      return name.startsWith("/")
          ? file
          : root.resolve(cache.resolve("").relativize(file)).normalize();
    } catch (InvalidPathException | ProviderMismatchException unnamable) {
      return null;
    }
  }

  private record Saves(ModelCache cache, Path file) implements Changes {
    @Override
    public Disposable watch(Consumer<Model> onChange) {
      return cache.watch(file, onChange)::close;
    }
  }
}
