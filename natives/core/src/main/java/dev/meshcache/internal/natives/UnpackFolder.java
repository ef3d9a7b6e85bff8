package dev.meshcache.internal.natives;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A folder for unpacked code, which no other user may be able to change. */
record UnpackFolder(Path path, Kind kind) {
  enum Kind {
    /** The user named it, and so answers for the folders above it. */
    CHOSEN,
    CACHE,
    /** Among other users' files, so one of them may have taken the name first. */
    TEMPORARY
  }

  static final String PROPERTY = "meshcache.natives.dir";

  private static final int ROOT_USER = 0;
  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int STICKY = 0b1_000_000_000;

  /** Returns the folders to try, best first. None depends on the working directory unasked. */
  static List<UnpackFolder> candidates(NativePlatform platform) {
    String chosen = System.getProperty(PROPERTY, "");
    if (!chosen.isEmpty()) {
      return List.of(new UnpackFolder(Path.of(chosen).toAbsolutePath(), Kind.CHOSEN));
    }
    List<UnpackFolder> folders = new ArrayList<>();
    Path cache = userCache(platform);
    if (cache != null) {
      folders.add(new UnpackFolder(cache.resolve("meshcache").resolve("natives"), Kind.CACHE));
    }
    Path temporary = existing(System.getProperty("java.io.tmpdir"));
    if (temporary != null) {
      String user = Integer.toHexString(System.getProperty("user.name", "").hashCode());
      folders.add(new UnpackFolder(temporary.resolve("meshcache-natives-" + user), Kind.TEMPORARY));
    }
    return folders;
  }

  /** Creates the folder if need be, checks who can change it, and returns it without links. */
  Path open() throws IOException {
    if (kind != Kind.TEMPORARY) {
      return checked(path);
    }
    try {
      return checked(path);
    } catch (IOException taken) {
      return openForThisRun();
    }
  }

  private Path openForThisRun() throws IOException {
    Path own = path.resolveSibling(path.getFileName() + "-" + uniqueName());
    try {
      Path real = checked(own);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(real.toFile())));
      return real;
    } catch (IOException e) {
      own.toFile().delete();
      throw e;
    }
  }

  private static void delete(File file) {
    File[] children = file.listFiles();
    for (int i = 0; children != null && i < children.length; i++) {
      delete(children[i]);
    }
    file.delete();
  }

  private Path checked(Path folder) throws IOException {
    if (kind == Kind.TEMPORARY && Files.isSymbolicLink(folder)) {
      throw new IOException(folder + " is a link");
    }
    create(folder);
    Path real = folder.toRealPath();
    // On Windows, both the cache and the temporary folder lie in the user's profile.
    if (isUnix(real)) {
      int owner = attribute(real, "unix:uid");
      if ((attribute(real, "unix:mode") & WRITABLE_BY_OTHERS) != 0
          || (owner != ROOT_USER && !isOurs(real, owner))) {
        throw new IOException("another user can write to " + real);
      }
      for (Path above = real.getParent();
          kind != Kind.CHOSEN && above != null;
          above = above.getParent()) {
        int mode = attribute(above, "unix:mode");
        int user = attribute(above, "unix:uid");
        if (((mode & WRITABLE_BY_OTHERS) != 0 && (mode & STICKY) == 0)
            || (user != ROOT_USER && user != owner)) {
          throw new IOException("another user can write to " + above);
        }
      }
    }
    return real;
  }

  static void create(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return;
    }
    if (isUnix(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }

  // Files.createTempFile would start SecureRandom, which is slow.
  static String uniqueName() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  private static @Nullable Path userCache(NativePlatform platform) {
    boolean windows = platform.os().equals("windows");
    Path named = existing(System.getenv(windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME"));
    Path home = existing(System.getProperty("user.home"));
    if (named != null || home == null) {
      return named;
    }
    return home.resolve(
        windows ? "AppData/Local" : platform.os().equals("macos") ? "Library/Caches" : ".cache");
  }

  // A user without an account has the home "?".
  private static @Nullable Path existing(@Nullable String folder) {
    try {
      Path path = folder == null ? null : Path.of(folder);
      return path != null && path.isAbsolute() && Files.isDirectory(path) ? path : null;
    } catch (InvalidPathException unencodable) {
      return null;
    }
  }

  private static boolean isOurs(Path folder, int owner) throws IOException {
    if (Files.getOwner(folder).getName().equals(System.getProperty("user.name"))) {
      return true;
    }
    // In a container the user may have no name, and java.base does not tell the number.
    Path probe = Files.createFile(folder.resolve(uniqueName()));
    try {
      return attribute(probe, "unix:uid") == owner;
    } finally {
      Files.delete(probe);
    }
  }

  private static boolean isUnix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static int attribute(Path path, String name) throws IOException {
    return (Integer) Files.getAttribute(path, name, LinkOption.NOFOLLOW_LINKS);
  }
}
