package dev.meshcache.internal.natives;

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

/** A folder for unpacked code or packs, which no other user may be able to change. */
record UnpackFolder(Path path, Kind kind) {
  enum Kind {
    /** This user's, in a folder that the user named and so answers for. */
    CHOSEN,
    CACHE,
    /** Among other users' files, so one of them may have taken the name first. */
    TEMPORARY,
    /** A shared folder, in which each opening makes a {@link RunFolder}. */
    SHARED
  }

  /** A refusal, which prints with its cure. */
  private static final class NotPrivateException extends IOException {
    private static final long serialVersionUID = 1;

    private final String advice;

    NotPrivateException(Path folder) throws IOException {
      super("another user can write to " + folder);
      advice =
          " (mode "
              + Integer.toOctalString(attribute(folder, "unix:mode") & PERMISSIONS)
              + ", owner "
              + Files.getOwner(folder).getName()
              + "): make it yours and run chmod go-w on it";
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The message is the fault alone.
    public String toString() {
      return getMessage() + advice;
    }
  }

  static final String PROPERTY = "meshcache.natives.dir";

  private static final int ROOT_USER = 0;
  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int PERMISSIONS = 0b111_111_111_111;
  private static final int STICKY = 0b1_000_000_000;

  /** Returns the folders to try, best first. None depends on the working directory unasked. */
  static List<UnpackFolder> candidates(NativePlatform platform) {
    return candidates("natives", PROPERTY, platform.os());
  }

  /** Likewise, for this kind of content, whose folder the user may choose with the property. */
  static List<UnpackFolder> candidates(String content, String property, String os) {
    String user = Integer.toHexString(System.getProperty("user.name", "").hashCode());
    String own = "meshcache-" + content + "-" + user;
    String chosen = System.getProperty(property, "");
    if (!chosen.isEmpty()) {
      Path folder = Path.of(chosen).toAbsolutePath();
      return List.of(
          new UnpackFolder(folder.resolve(own), Kind.CHOSEN),
          new UnpackFolder(folder, Kind.SHARED));
    }
    List<UnpackFolder> folders = new ArrayList<>();
    Path cache = userCache(os);
    if (cache != null) {
      folders.add(new UnpackFolder(cache.resolve("meshcache").resolve(content), Kind.CACHE));
    }
    Path temporary = existing(System.getProperty("java.io.tmpdir"));
    if (temporary != null) {
      folders.add(new UnpackFolder(temporary.resolve(own), Kind.TEMPORARY));
      folders.add(new UnpackFolder(temporary, Kind.SHARED));
    }
    // The others lie in the profile, and System.load cannot open a path with letters outside the
    // system's code page (JDK-8195129).
    Path outsideProfile = os.equals("windows") ? existing(System.getenv("ProgramData")) : null;
    if (outsideProfile != null) {
      folders.add(new UnpackFolder(outsideProfile, Kind.SHARED));
    }
    return folders;
  }

  /** Creates the folder if need be, checks who can change it, and returns it without links. */
  Path open() throws IOException {
    if (kind == Kind.SHARED) {
      return RunFolder.createIn(path.toRealPath());
    }
    if (kind != Kind.CACHE && Files.isSymbolicLink(path)) {
      throw new IOException(path + " is a link");
    }
    create(path);
    Path real = path.toRealPath();
    // On Windows, both the cache and the temporary folder lie in the user's profile.
    if (isUnix(real)) {
      int owner = attribute(real, "unix:uid");
      if ((attribute(real, "unix:mode") & WRITABLE_BY_OTHERS) != 0 || !isOurs(real, owner)) {
        throw new NotPrivateException(real);
      }
      for (Path above = real.getParent();
          kind != Kind.CHOSEN && above != null;
          above = above.getParent()) {
        int mode = attribute(above, "unix:mode");
        int user = attribute(above, "unix:uid");
        if (((mode & WRITABLE_BY_OTHERS) != 0 && (mode & STICKY) == 0)
            || (user != ROOT_USER && user != owner)) {
          throw new NotPrivateException(above);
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

  private static @Nullable Path userCache(String os) {
    boolean windows = os.equals("windows");
    Path named = existing(System.getenv(windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME"));
    Path home = existing(System.getProperty("user.home"));
    if (named != null || home == null) {
      return named;
    }
    return home.resolve(
        windows ? "AppData/Local" : os.equals("macos") ? "Library/Caches" : ".cache");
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

  static boolean isUnix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static int attribute(Path path, String name) throws IOException {
    return (Integer) Files.getAttribute(path, name, LinkOption.NOFOLLOW_LINKS);
  }
}
