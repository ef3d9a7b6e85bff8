package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.ModelStore;
import dev.meshcache.Verification;
import dev.meshcache.loader.internal.load.MountedPacks.Pack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link ModelCache.Builder} has been told. */
final class CacheSettings {
  /** A pack's folder. One on the class path has only a name. */
  record PackFolder(String name, @Nullable Path path) {}

  final Path directory;
  final ModelStore.Builder store;
  final List<Importer> importers = new ArrayList<>();
  final List<UserProcessor> processors = new ArrayList<>();
  final List<PackFolder> packs = new ArrayList<>();
  final List<String> includes = new ArrayList<>();
  final List<String> excludes = new ArrayList<>();
  Path assetRoot = Path.of("");
  ImportOptions options = ImportOptions.DEFAULT;
  // Null for the default, which spares a hit the loading of that class.
  @Nullable ImportLimits limits;
  @Nullable Verification verification;
  long maxResidentBytes = -1;
  @Nullable Duration isolation;
  Set<String> unchecked = Set.of();
  @Nullable Consumer<? super RuntimeException> listener;
  @Nullable Executor executor;
  int maxImports = Runtime.getRuntime().availableProcessors();
  long maxImportBytes = Runtime.getRuntime().maxMemory() / 8;

  CacheSettings(Path directory) {
    this.directory = requireNonNull(directory, "directory");
    store = ModelStore.builder(directory);
  }

  static long positive(long value, String name) {
    if (value < 1) {
      throw new IllegalArgumentException(name + " must be positive, not " + value);
    }
    return value;
  }

  /** Opens all packs, or none. */
  List<Pack> openPacks() {
    List<Pack> opened = new ArrayList<>();
    try {
      for (PackFolder folder : packs) {
        ModelStore.Builder pack =
            folder.path == null
                ? ModelStore.resourceBuilder(folder.name)
                : ModelStore.builder(folder.path);
        if (verification != null) {
          pack.verification(verification);
        }
        if (maxResidentBytes >= 0) {
          pack.maxResidentBytes(maxResidentBytes);
        }
        opened.add(new Pack(folder.name, pack.openReadOnly()));
      }
      return opened;
    } catch (RuntimeException failure) {
      for (Pack pack : opened) {
        pack.store().close();
      }
      throw failure;
    }
  }
}
