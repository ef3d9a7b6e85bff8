package dev.meshcache.loader.internal.source;

import java.nio.file.Path;

/** Hears of each question to the file system whose answer decides where a reference leads. */
public interface Lookups {
  /** The state of this path was read, whether or not a file is there. */
  void file(Path path);

  /** The folder was searched for a name, which is {@linkplain FolderListings#fold folded}. */
  void name(Path folder, String folded);
}
