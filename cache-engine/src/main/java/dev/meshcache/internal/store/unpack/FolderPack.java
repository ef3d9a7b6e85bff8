package dev.meshcache.internal.store.unpack;

import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pack on another file system than the default one, such as a zip file's or a jlink image's. */
final class FolderPack extends ArchivedPack {
  private final Path folder;

  FolderPack(Path folder) throws IOException {
    super(folder.toUri().toString());
    this.folder = folder;
    if (!Files.isDirectory(folder)) {
      throw new StoreFailure(
          StoreFailure.Reason.NOT_A_STORE,
          place + (Files.exists(folder) ? " is a file, not a meshcache pack" : " does not exist"));
    }
    addAll(folder, "");
  }

  private void addAll(Path below, String prefix) throws IOException {
    boolean zipped = folder.getFileSystem().provider().getScheme().equals("jar");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(below)) {
      for (Path file : files) {
        String name = prefix + file.getFileName();
        if (StoreDirectory.holdsModels(name)) {
          add(
              name,
              Files.size(file),
              zipped && Files.getAttribute(file, "zip:crc") instanceof Long crc ? crc : -1);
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
