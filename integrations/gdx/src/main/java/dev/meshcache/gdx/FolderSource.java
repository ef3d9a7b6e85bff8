package dev.meshcache.gdx;

import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.meshcache.Model;
import dev.meshcache.loader.ModelCache;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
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
    return file.startsWith(root) && cache.exists(file);
  }

  @Override
  public Model load(String name) {
    Path file = resolve(name);
    if (!file.startsWith(root)) {
      throw new GdxRuntimeException(name + " is outside " + root);
    }
    return cache.loadModel(file);
  }

  @Override
  public @Nullable Changes changes(String name) {
    Path file = resolve(name);
    // A shipped game, which has only packs, should not poll for sources.
    if (!file.getFileSystem().equals(FileSystems.getDefault()) || !Files.isRegularFile(file)) {
      return null;
    }
    return onChange -> cache.watch(file, onChange)::close;
  }

  private Path resolve(String name) {
    return root.resolve(name).normalize();
  }
}
