package dev.meshcache.loader.internal.source;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one system call tells about a file, symbolic links followed. */
public final class FileState {
  private static final FileSystem LOCAL = FileSystems.getDefault();
  private static final boolean UNIX = File.separatorChar == '/';
  private static final int TYPE_MASK = 0xF000;
  private static final int TYPE_REGULAR = 0x8000;
  private static final int TYPE_DIRECTORY = 0x4000;
  private static final long SECOND_NS = 1_000_000_000;

  /** Well above a kernel's clock tick, which is 16 ms at most. */
  private static final long FINE_TICK_NS = 100_000_000;

  /** FAT and zip count in steps of two seconds. */
  private static final long COARSE_TICK_NS = 2 * SECOND_NS + FINE_TICK_NS;

  private static final long NEVER_SETTLES = Long.MAX_VALUE;

  private final Path path;
  private final int type;
  private final long size;
  private final long modifiedNs;
  private final long changedNs;
  private final long identity;

  private FileState(
      Path path, int type, long size, long modifiedNs, long changedNs, long identity) {
    this.path = path;
    this.type = type;
    this.size = size;
    this.modifiedNs = modifiedNs;
    this.changedNs = changedNs;
    this.identity = identity;
  }

  public static FileState of(Path path) throws IOException {
    if (!UNIX || !isLocal(path)) {
      return portable(path);
    }
    Map<String, Object> stat =
        Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,ino");
    return new FileState(
        path,
        (Integer) requireNonNull(stat.get("mode")) & TYPE_MASK,
        (Long) requireNonNull(stat.get("size")),
        nanos((FileTime) requireNonNull(stat.get("lastModifiedTime"))),
        nanos((FileTime) requireNonNull(stat.get("ctime"))),
        (Long) requireNonNull(stat.get("ino")));
  }

  /** Returns null for a file that is not there or cannot be reached. */
  public static @Nullable FileState ifPresent(Path path) {
    try {
      return of(path);
    } catch (IOException absent) {
      return null;
    }
  }

  @SuppressWarnings("ReferenceEquality") // There is one default file system.
  public static boolean isLocal(Path path) {
    return path.getFileSystem() == LOCAL;
  }

  static boolean isInArchive(Path path) {
    return path.getFileSystem().provider().getScheme().equals("jar");
  }

  private static FileState portable(Path path) throws IOException {
    BasicFileAttributes stat = Files.readAttributes(path, BasicFileAttributes.class);
    int type = stat.isRegularFile() ? TYPE_REGULAR : stat.isDirectory() ? TYPE_DIRECTORY : 0;
    long modified = nanos(stat.lastModifiedTime());
    if (isLocal(path)) {
      return new FileState(path, type, stat.size(), modified, modified, nanos(stat.creationTime()));
    }
    // Reproducible builds give every entry of a jar the same time, so only its CRC tells.
    long crc = isInArchive(path) && Files.getAttribute(path, "zip:crc") instanceof Long c ? c : 0;
    return new FileState(
        path, type, stat.size(), modified, crc > 0 ? modified : NEVER_SETTLES, crc);
  }

  private static long nanos(FileTime time) {
    return time.to(TimeUnit.NANOSECONDS);
  }

  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  /** Returns the inode number, or where there is none, the time of creation. */
  public long identity() {
    return identity;
  }

  public boolean isRegular() {
    return type == TYPE_REGULAR;
  }

  public boolean isDirectory() {
    return type == TYPE_DIRECTORY;
  }

  /** Folds into a hash all that an edit or a replacement of the file would change. */
  long foldInto(long hash) {
    long times = Stamp.mix(Stamp.mix(hash, modifiedNs), changedNs);
    return Stamp.mix(Stamp.mix(times, size), identity);
  }

  /**
   * Returns whether an edit made after the given moment is sure to change this state. It is not
   * while the file is as young as a tick of its clock: git's "racily clean" case.
   */
  boolean isSettledAt(long epochMillis) {
    long now = epochMillis * 1_000_000;
    long tick = changedNs % SECOND_NS == 0 ? COARSE_TICK_NS : FINE_TICK_NS;
    // FAT has no ctime, so the modification time counts too, unless a tool dated it ahead.
    return changedNs < now - tick && (modifiedNs < now - tick || modifiedNs > now + tick);
  }
}
