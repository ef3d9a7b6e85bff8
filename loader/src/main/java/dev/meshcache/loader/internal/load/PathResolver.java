package dev.meshcache.loader.internal.load;

import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.Globs;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.source.ModelFiles;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the paths and names that callers give into keys, requests and lists of models. */
public final class PathResolver {
  private final AssetRoot root;
  private final String keySuffix;
  private final ImporterRegistry importers;
  private final ResidentModels residents;
  private final Path cacheDirectory;
  private final @Nullable Globs globs;

  public PathResolver(
      AssetRoot root,
      String keySuffix,
      ImporterRegistry importers,
      ResidentModels residents,
      Path cacheDirectory,
      @Nullable Globs globs) {
    this.globs = globs;
    this.root = root;
    this.keySuffix = keySuffix;
    this.importers = importers;
    this.residents = residents;
    this.cacheDirectory = cacheDirectory;
  }

  public LoadRequest request(Path file) {
    String name = file.toString();
    return new LoadRequest(name, file, null, importers.version(name), likelyKeyOf(file));
  }

  /** Guesses the key, since the exact one costs more system calls than the rest of a hit. */
  String likelyKeyOf(Path file) {
    String known = residents.keyOf(file);
    return known != null ? known : root.likelyKey(file).concat(keySuffix);
  }

  public LoadRequest request(String name, ByteBuffer bytes) {
    String key = AssetRoot.MEMORY + name + keySuffix;
    return new LoadRequest(name, null, bytes.slice(), importers.version(name), key);
  }

  /** Returns the exact key, which all spellings of the path share. */
  public String keyOf(Path file) {
    return root.key(file).concat(keySuffix);
  }

  /** Returns the key that the file has with no import options. */
  public String plainKeyOf(Path file) {
    return root.key(file);
  }

  /** Returns whether an importer reads files of this name. */
  public boolean isModel(String name) {
    return importers.reads(name);
  }

  /** Lists the models in the packs too, if there are any. */
  public ModelFiles modelsAmong(Collection<Path> filesOrFolders, @Nullable MountedPacks packs) {
    return ModelFiles.among(
        filesOrFolders, filter(), path -> packs == null ? List.of() : packs.under(path));
  }

  public ModelFiles modelsUnder(Path folder) {
    return ModelFiles.under(folder, filter());
  }

  private ModelFiles.Filter filter() {
    return new ModelFiles.Filter(importers::reads, cacheDirectory, globs);
  }
}
