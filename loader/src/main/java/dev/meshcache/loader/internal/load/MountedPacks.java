package dev.meshcache.loader.internal.load;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.PackKeys;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileNames;
import dev.meshcache.loader.internal.source.ImportFailure;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The packs that stand in for the files below the asset root which do not exist. Thread-safe. */
public final class MountedPacks {
  /** A pack, and its name for messages. */
  public record Pack(String name, ModelStore store) {}

  /** A model, and where it is. */
  public record Found(Pack pack, String key, Model model) {}

  private final AssetRoot root;
  private final List<Pack> packs;

  /** A later pack overrides an earlier one. */
  public MountedPacks(AssetRoot root, List<Pack> packs) {
    this.root = root;
    this.packs = List.copyOf(packs);
  }

  /**
   * Returns the model that stands in for a file, or null if the file exists.
   *
   * @throws ImportFailure if neither does
   */
  public @Nullable Found find(Path file) {
    if (Files.exists(file)) {
      return null;
    }
    String key = root.relative(file);
    if (key == null) {
      throw new ImportFailure(
          file.toString(),
          "does not exist, and packs serve only the asset root " + root.resolve(""));
    }
    return require(file.toString(), key);
  }

  /** Returns the model under a key, or throws the failure of the file with that name. */
  public Found require(String name, String key) {
    Found found = lookUp(name, key);
    if (found == null) {
      throw new ImportFailure(name, "does not exist, and no pack has " + key + likelyMeant(key));
    }
    return found;
  }

  private @Nullable Found lookUp(String name, String key) {
    Set<String> spellings = PackKeys.spellings(key);
    for (int i = packs.size() - 1; i >= 0; i--) {
      Pack pack = packs.get(i);
      for (String spelling : spellings) {
        try {
          return new Found(pack, spelling, pack.store().require(spelling));
        } catch (StoreException miss) {
          // An earlier pack's model would be the wrong one.
          if (miss.reason() != StoreException.Reason.ABSENT) {
            throw new ImportFailure(
                name,
                "cannot be read from the pack " + pack.name() + ": " + miss.getMessage(),
                miss);
          }
        }
      }
    }
    return null;
  }

  /** A name in the wrong case works with the sources on Windows and macOS, and then fails here. */
  private String likelyMeant(String key) {
    for (Pack pack : packs) {
      for (String other : pack.store().keys()) {
        if (other.equalsIgnoreCase(key) || key.endsWith("/".concat(other))) {
          return "; " + pack.name() + " has " + other;
        }
      }
    }
    return "";
  }

  /** Returns whether a pack has an entry for the file, sound or not. */
  public boolean has(Path file) {
    String key = root.relative(file);
    try {
      // The slot spares restoring the model, which reads all its bytes.
      return key != null && (hasSlot(file) || lookUp(key, key) != null);
    } catch (ImportFailure damaged) {
      return true;
    }
  }

  private boolean hasSlot(Path file) {
    String key = root.relative(file);
    return key != null
        && packs.stream().anyMatch(pack -> StoreAccess.filePosition(pack.store(), key) != 0);
  }

  /** Returns the paths of the models below a folder, in no order and with repeats. */
  List<Path> under(Path folder) {
    String name = Files.isRegularFile(folder) || hasSlot(folder) ? null : root.relative(folder);
    List<Path> files = new ArrayList<>();
    for (int i = 0; name != null && i < packs.size(); i++) {
      String prefix = name.isEmpty() ? "" : name + "/";
      for (String key : packs.get(i).store().keys()) {
        try {
          Path file =
              key.startsWith(prefix)
                  ? FileNames.resolve(folder, key.substring(prefix.length()))
                  : null;
          // A store that was filled by hand may have keys such as "../a", which no load would find.
          if (file != null && key.equals(root.relative(file))) {
            files.add(file);
          }
        } catch (InvalidPathException unnamable) {
          // This system has no path for it, and only a load by name finds it.
        }
      }
    }
    return files;
  }

  public void close() {
    for (Pack pack : packs) {
      pack.store().close();
    }
  }
}
