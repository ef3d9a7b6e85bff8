package dev.meshcache.loader.internal.watch;

import dev.meshcache.loader.internal.source.AssetRoot;
import java.nio.file.Path;

/**
 * Something on disk that a watch depends on. Its path is absolute but not resolved, so it always
 * means what is there now, whichever folder or link on the way was replaced.
 */
sealed interface Subject {
  Path folder();

  /** A file's size, times and identity, or its absence. */
  record File(Path path) implements Subject {
    @Override
    public Path folder() {
      return AssetRoot.folderOf(path);
    }
  }

  /** Which spellings of a name a folder holds. */
  record Name(Path folder, String folded) implements Subject {}

  /** Which models, folders and broken links a folder holds. */
  record Contents(Path folder) implements Subject {}
}
