package dev.meshcache.internal.store.unpack;

import dev.meshcache.internal.natives.PackFolders;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** A folder from which a pack can be mapped: its own, or a copy that stays until it is released. */
public final class PackLocation {
  public final Path folder;
  private final @Nullable NameLocks locks;
  private final AtomicBoolean released = new AtomicBoolean();

  PackLocation(Path folder, @Nullable NameLocks locks) {
    this.folder = folder;
    this.locks = locks;
  }

  /** Unpacks a pack that is not on the default file system. */
  public static PackLocation unpack(Path pack) {
    try {
      return unpack(new FolderPack(pack));
    } catch (IOException e) {
      throw StoreFailure.of(pack.toUri(), e);
    }
  }

  private static PackLocation unpack(ArchivedPack pack) {
    try {
      // No lambda, which a fresh JVM would pay for.
      return PackFolders.run(
          new PackFolders.Work<>() {
            @Override
            public PackLocation in(Path folder) throws IOException {
              return new PackCopies(folder).open(pack);
            }
          });
    } catch (IOException e) {
      throw new StoreFailure(
          StoreFailure.Reason.IO, pack.place + " cannot be unpacked: " + e.getMessage(), e);
    }
  }

  /** Finds the first folder of this name that holds a pack: on the class path, or in a module. */
  public static PackLocation ofResource(String name) {
    String folder = name.substring(name.startsWith("/") ? 1 : 0);
    folder = folder.isEmpty() || folder.endsWith("/") ? folder : folder.concat("/");
    PackLocation found;
    try {
      found = onClassPath(folder);
      found = found != null ? found : inModules(folder);
    } catch (IOException | URISyntaxException | FileSystemNotFoundException e) {
      throw StoreFailure.of(name, e);
    }
    if (found == null) {
      throw new StoreFailure(
          StoreFailure.Reason.NOT_A_STORE, "the class path has no pack in the folder " + folder);
    }
    return found;
  }

  private static @Nullable PackLocation onClassPath(String folder)
      throws IOException, URISyntaxException {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    ClassLoader loader = context != null ? context : PackLocation.class.getClassLoader();
    // A jar need not list its folders, and a build may drop the empty lock file.
    for (String sign : new String[] {StoreDirectory.WRITE_LOCK, ""}) {
      for (URL url : Collections.list(loader.getResources(folder.concat(sign)))) {
        PackLocation found = at(url, sign);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  /** To a module, a folder such as {@code models} is a package, which its class loader hides. */
  private static @Nullable PackLocation inModules(String folder)
      throws IOException, URISyntaxException {
    for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
      try (ModuleReader reader = module.reference().open()) {
        Optional<URI> lock = reader.find(folder.concat(StoreDirectory.WRITE_LOCK));
        PackLocation found =
            lock.isEmpty() ? null : at(lock.get().toURL(), StoreDirectory.WRITE_LOCK);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private static @Nullable PackLocation at(URL url, String sign)
      throws IOException, URISyntaxException {
    if (url.openConnection() instanceof JarURLConnection connection) {
      connection.setUseCaches(false);
      String entry = Objects.requireNonNullElse(connection.getEntryName(), "");
      try (JarFile jar = connection.getJarFile()) {
        JarPack pack = new JarPack(jar, entry.substring(0, entry.length() - sign.length()));
        return pack.hasCatalog() ? unpack(pack) : null;
      }
    }
    Path folder = Path.of(url.toURI());
    folder = sign.isEmpty() ? folder : folder.resolveSibling("");
    if (url.getProtocol().equals("file")) {
      return new StoreDirectory(folder).generations().isEmpty()
          ? null
          : new PackLocation(folder, null);
    }
    FolderPack pack = new FolderPack(folder);
    return pack.hasCatalog() ? unpack(pack) : null;
  }

  /** Has the next open make a damaged copy again. */
  public void markDamaged() {
    if (locks != null) {
      folder.resolve(PackCopies.NOTE).toFile().delete();
    }
  }

  public void release() {
    if (locks != null && !released.getAndSet(true)) {
      locks.release(String.valueOf(folder.getFileName()));
    }
  }
}
