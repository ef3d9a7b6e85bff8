package dev.meshcache.cli.internal.command;

import dev.meshcache.Model;
import dev.meshcache.cli.internal.flag.UsageException;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.LoadResult;
import dev.meshcache.loader.ModelCache;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The model that an argument names: a file, which is loaded, or else a key of the cache. */
record NamedModel(String key, Model model) {
  static NamedModel find(ModelCache cache, String fileOrKey) {
    Path file = pathOf(fileOrKey);
    if (file != null && Files.isDirectory(file)) {
      throw new UsageException(fileOrKey + " is a folder; name one model");
    }
    if (file != null && Files.exists(file)) {
      LoadResult result = cache.load(file);
      return new NamedModel(result.key(), result.model());
    }
    Model stored = cache.peek(fileOrKey);
    if (stored == null) {
      throw new ImportException(fileOrKey, "there is no such file, and no such model in the cache");
    }
    return new NamedModel(fileOrKey, stored);
  }

  static @Nullable Path pathOf(String fileOrKey) {
    try {
      return Path.of(fileOrKey);
    } catch (InvalidPathException onlyAKey) {
      return null;
    }
  }
}
