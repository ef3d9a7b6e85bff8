package dev.meshcache.jme;

import com.jme3.asset.AssetLoadException;
import dev.meshcache.Model;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.LoadResult;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/**
 * The models of a folder, through a cache. No other class calls the loader, which may be absent.
 */
record FolderSource(ModelCache cache, Path root) implements Source {
  static FolderSource of(ModelCache cache, Path folder) {
    Path root = folder.toAbsolutePath().normalize();
    // What is neither a folder nor stood in for by a pack is listed as itself.
    if (!Files.isDirectory(root) && cache.findModels(List.of(root)).contains(root)) {
      throw new IllegalArgumentException(
          folder
              + " is not a directory, and no pack of the cache has models below it; a pack's keys"
              + " are relative to the asset root "
              + cache.resolve(""));
    }
    return new FolderSource(cache, root);
  }

  @Override
  public String locatorRoot() {
    return root.toString();
  }

  @Override
  public boolean has(String name) {
    try {
      Path file = resolve(name);
      return file.startsWith(root) && (Files.isRegularFile(file) || cache.exists(file));
    } catch (InvalidPathException | IllegalStateException unnamableOrClosed) {
      // Another locator may have it.
      return false;
    }
  }

  @Override
  public Loaded load(String name) {
    Path file = resolve(name);
    long saved = lastModified(file);
    LoadResult result = cache.load(file);
    ImportException failure = result.failure();
    if (failure != null) {
      throw new AssetLoadException(failure.getMessage(), failure);
    }
    Model model = result.model();
    if (result.outcome() == LoadResult.Outcome.UNCACHED || cache.getIfResident(file) == null) {
      // The cache could not keep it, so asking again would import it for every clone.
      return new Loaded(model, () -> lastModified(file) != saved);
    }
    WeakReference<Model> known = new WeakReference<>(model);
    return new Loaded(model, () -> isOutdated(file, known));
  }

  private boolean isOutdated(Path file, WeakReference<Model> known) {
    try {
      return !known.refersTo(cache.loadModel(file));
    } catch (ImportException e) {
      Log.warn("the old model stays, because " + e.getMessage());
      return false;
    } catch (IllegalStateException closed) {
      return false;
    }
  }

  private static long lastModified(Path file) {
    try {
      return Files.getLastModifiedTime(file).toMillis();
    } catch (IOException absent) {
      return 0;
    }
  }

  private Path resolve(String name) {
    Path file = root;
    for (String part : name.split("/", -1)) {
      try {
        file = file.resolve("./" + part);
      } catch (InvalidPathException unencodable) {
        // The cache can spell an accent under LANG=C, but resolves against its own root.
        file = file.resolve(cache.resolve(part).getFileName());
      }
    }
    return file.normalize();
  }
}
