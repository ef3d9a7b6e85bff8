package dev.meshcache.internal.store.unpack;

import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pack on another file system than the default one, such as a zip file's or a jlink image's. */
final class FolderPack extends ArchivedPack {
  private final Path folder;

  FolderPack(Path folder) throws IOException {
    super(folder.toUri().toString(), archiveOf(folder.getFileSystem()));
    this.folder = folder;
    if (!Files.isDirectory(folder)) {
      throw new StoreFailure(
          StoreFailure.Reason.NOT_A_STORE,
          place + (Files.exists(folder) ? " is a file, not a meshcache pack" : " does not exist"));
    }
    addAll(folder, "");
  }

  private static File archiveOf(FileSystem system) {
    if (isZip(system)) {
      // A zip file system's text is the path of its archive.
      return new File(system.toString());
    }
    boolean ownImage =
        system.provider().getScheme().equals("jrt")
            && system.equals(FileSystems.getFileSystem(URI.create("jrt:/")));
    return ownImage ? new File(System.getProperty("java.home"), "lib/modules") : new File("");
  }

  private static boolean isZip(FileSystem system) {
    return system.provider().getScheme().equals("jar");
  }

  private void addFile(String name, Path file) throws IOException {
    long size = Files.size(file);
    if (isZip(file.getFileSystem())) {
      add(name, size, Files.getAttribute(file, "zip:crc") instanceof Long crc ? crc : -1);
    } else if (archive.isEmpty() || isCatalog(name)) {
      add(name, size, -1);
    } else {
      // An image has no CRCs, and working them out would read the whole pack at every start.
      addUnread(name, size);
    }
  }

  private void addAll(Path below, String prefix) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(below)) {
      for (Path file : files) {
        String name = prefix + file.getFileName();
        if (StoreDirectory.holdsModels(name)) {
          addFile(name, file);
        } else if (name.equals(StoreDirectory.SEGMENTS) && Files.isDirectory(file)) {
          addAll(file, name + "/");
        }
      }
    }
  }

  @Override
  InputStream open(String name) throws IOException {
    return Files.newInputStream(folder.resolve(name));
  }
}
