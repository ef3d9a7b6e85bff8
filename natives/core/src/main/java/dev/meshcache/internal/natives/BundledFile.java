package dev.meshcache.internal.natives;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * A file in our jars that must be on disk to be used. It is unpacked into a folder named after its
 * CRC-32 and size, which a jar tells without being inflated. The checksum finds damage; it is the
 * folder's permissions that keep other users out.
 */
final class BundledFile {
  // Not a package's name, so no module encapsulates it and no relocation moves it.
  static final String ROOT = "META-INF/meshcache/natives/";

  private static final String PARTIAL = ".part";
  private static final int BUFFER_BYTES = 64 << 10;

  private final String name;
  private final URL url;
  private final String fingerprint;

  BundledFile(String name, URL url) throws IOException {
    this.name = name;
    this.url = url;
    this.fingerprint = fingerprint(url);
  }

  static @Nullable BundledFile find(String folder, String name) throws IOException {
    URL url = BundledFile.class.getClassLoader().getResource(ROOT + folder + "/" + name);
    return url == null ? null : new BundledFile(name, url);
  }

  String name() {
    return name;
  }

  /**
   * Returns a sound copy below {@code root}, and writes it first if need be. Processes need no lock
   * for this: each writes a file of its own, and renames it when it is whole.
   *
   * @param copy numbers the separate copies of one file, from 1
   */
  Path unpack(Path root, int copy) throws IOException {
    Path folder = root.resolve(copy == 1 ? fingerprint : fingerprint + "-" + copy);
    Path file = folder.resolve(name);
    if (isSound(file)) {
      return file;
    }
    UnpackFolder.create(folder);
    Path partial = Files.createFile(folder.resolve(UnpackFolder.uniqueName() + PARTIAL));
    try {
      try (InputStream in = url.openStream();
          OutputStream out = new FileOutputStream(partial.toFile())) {
        if (!copy(in, out).equals(fingerprint)) {
          throw new IOException(url + " does not match its checksum");
        }
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      partial.toFile().delete();
      // A faster process has removed our file, or on Windows has loaded its own.
      if (!isSound(file)) {
        throw e;
      }
    }
    removePartialFiles(folder);
    return file;
  }

  private boolean isSound(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return copy(in, OutputStream.nullOutputStream()).equals(fingerprint);
    } catch (IOException unreadable) {
      return false;
    }
  }

  // Their writers were killed, or will find the finished file.
  private static void removePartialFiles(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        if (file.toString().endsWith(PARTIAL)) {
          file.toFile().delete();
        }
      }
    }
  }

  private static String fingerprint(URL url) throws IOException {
    if (url.openConnection() instanceof JarURLConnection jar) {
      ZipEntry entry = jar.getJarEntry();
      if (entry != null && entry.getCrc() >= 0 && entry.getSize() >= 0) {
        return fingerprint(entry.getCrc(), entry.getSize());
      }
    }
    try (InputStream in = url.openStream()) {
      return copy(in, OutputStream.nullOutputStream());
    }
  }

  private static String fingerprint(long crc, long size) {
    return Long.toHexString(crc) + "-" + size;
  }

  /** Returns the fingerprint of what was copied. */
  private static String copy(InputStream in, OutputStream out) throws IOException {
    CRC32 crc = new CRC32();
    byte[] buffer = new byte[BUFFER_BYTES];
    long size = 0;
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      crc.update(buffer, 0, count);
      out.write(buffer, 0, count);
      size += count;
    }
    return fingerprint(crc.getValue(), size);
  }
}
