package dev.meshcache.internal.natives;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A private folder with a random name among other users' files, which lasts until its library has
 * started.
 */
final class RunFolder {
  static final String PREFIX = "meshcache-natives-run-";

  // A run needs its files only until it has loaded them.
  private static final long ABANDONED_MILLIS = 60 * 60 * 1000;

  private static final Queue<Path> MADE = new ConcurrentLinkedQueue<>();

  private RunFolder() {}

  /** The folders above are not checked: a container's only writable one may be open to all. */
  static Path createIn(Path shared) throws IOException {
    Path folder = shared.resolve(PREFIX + UnpackFolder.uniqueName());
    if (UnpackFolder.isUnix(folder)) {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectory(folder);
      keepOthersOut(folder);
    }
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(folder.toFile())));
    } catch (IllegalStateException exiting) {
      // A later run removes it.
    }
    MADE.add(folder);
    removeAbandoned(shared, folder);
    return folder;
  }

  /**
   * A started library needs its files no more, and a process that is killed, as import children
   * are, runs no hook.
   */
  static void removeAll() {
    for (Path folder = MADE.poll(); folder != null; folder = MADE.poll()) {
      delete(folder.toFile());
    }
  }

  private static void keepOthersOut(Path folder) throws IOException {
    AclFileAttributeView view = Files.getFileAttributeView(folder, AclFileAttributeView.class);
    if (view == null || !Files.getFileStore(folder).supportsFileAttributeView("acl")) {
      return;
    }
    view.setAcl(
        List.of(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(view.getOwner())
                .setPermissions(AclEntryPermission.values())
                .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
                .build()));
    // Until now it had the rights that it inherited.
    String[] names = folder.toFile().list();
    if (names == null || names.length > 0) {
      throw new IOException("another user has written to " + folder);
    }
  }

  // A run that is killed early leaves its folder, as does any on Windows, which locks loaded files.
  private static void removeAbandoned(Path shared, Path own) {
    String[] names = shared.toFile().list();
    for (int i = 0; names != null && i < names.length; i++) {
      if (names[i].startsWith(PREFIX) && isAbandoned(shared.resolve(names[i]), own)) {
        delete(shared.resolve(names[i]).toFile());
      }
    }
  }

  private static boolean isAbandoned(Path folder, Path own) {
    try {
      BasicFileAttributes found =
          Files.readAttributes(folder, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      // A junction is both a directory and "other".
      return found.isDirectory()
          && !found.isOther()
          && System.currentTimeMillis() - found.lastModifiedTime().toMillis() > ABANDONED_MILLIS
          && Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own));
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }

  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (int i = 0; children != null && i < children.length; i++) {
      delete(children[i]);
    }
    file.delete();
  }
}
