package dev.meshcache.internal.store.unpack;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A folder of unpacked packs. A copy appears and disappears by one rename, from or to a draft, so a
 * killed process leaves only a draft. Whoever reads a copy or writes a draft shares the lock on its
 * name, and only who has that lock alone may delete it.
 */
final class PackCopies {
  /**
   * In each copy: the archive and, on the next line, the place where its pack was last opened. The
   * file's time says when, to within a day.
   */
  static final String NOTE = "unpacked-from";

  private static final String DRAFT = "draft-";
  private static final String UNPACKING = " is being unpacked";
  private static final long DAY_MS = TimeUnit.DAYS.toMillis(1);
  private static final long UNUSED_MS = 30 * DAY_MS;
  private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final long PATIENCE_NS = TimeUnit.SECONDS.toNanos(2);
  // 20 MB a second.
  private static final long SLOW_NS_PER_BYTE = 50;

  private final Path folder;
  private final NameLocks locks;

  PackCopies(Path folder) throws IOException {
    this.folder = folder;
    this.locks = NameLocks.in(folder);
  }

  /** Returns the pack's copy, having made it if need be, and deletes the old ones. */
  PackLocation open(ArchivedPack pack) throws IOException {
    String name = pack.copyName();
    boolean shared = locks.tryShare(name);
    for (long start = System.nanoTime(); !shared && waitsOn(start, PATIENCE_NS); ) {
      shared = locks.tryShare(name);
    }
    String used = "";
    try {
      boolean whole = shared && isWhole(pack, name);
      // First, so that the disk need not hold two versions.
      deleteOld(noteOf(pack), !whole);
      used = whole ? name : unpack(pack, name, shared);
      note(used, noteOf(pack));
      return new PackLocation(folder.resolve(used), locks);
    } finally {
      if (shared && !used.equals(name)) {
        locks.release(name);
      }
    }
  }

  private static boolean waitsOn(long start, long patience) {
    LockSupport.parkNanos(POLL_NS);
    return System.nanoTime() - start < patience;
  }

  private boolean isWhole(ArchivedPack pack, String name) {
    return Files.exists(folder.resolve(name).resolve(NOTE))
        && pack.isCopiedIn(folder.resolve(name));
  }

  /** Waits for a process that is doing the same, but not for one that has been stopped. */
  private String unpack(ArchivedPack pack, String name, boolean mayPublish) throws IOException {
    String turn = name + UNPACKING;
    long patience = PATIENCE_NS + pack.bytes() * SLOW_NS_PER_BYTE;
    boolean taken = locks.tryTake(turn);
    for (long start = System.nanoTime(); !taken && waitsOn(start, patience); ) {
      taken = locks.tryTake(turn);
    }
    try {
      return mayPublish && isWhole(pack, name) ? name : write(pack, name, mayPublish);
    } finally {
      if (taken) {
        locks.release(turn);
      }
    }
  }

  /** Returns the copy's name, or that of the draft if it has to serve as it is. */
  private String write(ArchivedPack pack, String name, boolean mayPublish) throws IOException {
    String draft = newDraftName();
    while (!locks.tryShare(draft)) {
      draft = newDraftName();
    }
    boolean serves = false;
    try {
      pack.copyTo(folder.resolve(draft));
      note(draft, noteOf(pack));
      serves = !mayPublish || !publish(pack, draft, name);
      return serves ? draft : name;
    } finally {
      if (!serves) {
        delete(folder.resolve(draft).toFile());
        locks.release(draft);
      }
    }
  }

  /** Fails where Windows keeps a damaged copy, which another process has mapped. */
  private boolean publish(ArchivedPack pack, String draft, String name) {
    if (!isWhole(pack, name)) {
      discard(name);
      rename(draft, name);
    }
    return isWhole(pack, name);
  }

  private static String noteOf(ArchivedPack pack) {
    return pack.archive + "\n" + pack.place;
  }

  private void note(String name, String text) {
    File note = folder.resolve(name).resolve(NOTE).toFile();
    if (age(note) > DAY_MS || !read(note).equals(text)) {
      try (FileOutputStream out = new FileOutputStream(note)) {
        out.write(text.getBytes(StandardCharsets.UTF_8));
      } catch (IOException unwritable) {
        // The copy is then made again sooner than need be.
      }
    }
  }

  private static long age(File file) {
    return Math.abs(System.currentTimeMillis() - file.lastModified());
  }

  private static String read(File note) {
    try (FileInputStream in = new FileInputStream(note)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }

  /**
   * Deletes dead drafts, earlier packs of this place, and what has not been opened for long. An
   * update may rename the jar, so the packs of archives that are gone go too; but only to make way
   * for a new copy, since some games run from another temporary folder at each start.
   */
  private void deleteOld(String ownNote, boolean makesWay) {
    String[] names = folder.toFile().list();
    for (String name : names == null ? new String[0] : names) {
      File note = folder.resolve(name).resolve(NOTE).toFile();
      boolean old =
          name.startsWith(DRAFT)
              || (ArchivedPack.isCopyName(name) && isOld(note, ownNote, makesWay));
      if (old && locks.tryTake(name)) {
        try {
          discard(name);
        } finally {
          locks.release(name);
        }
      }
    }
  }

  private static boolean isOld(File note, String ownNote, boolean makesWay) {
    String text = read(note);
    int archiveEnd = text.indexOf('\n');
    return age(note) > UNUSED_MS
        || text.equals(ownNote)
        || (makesWay && archiveEnd > 0 && !new File(text.substring(0, archiveEnd)).exists());
  }

  private void discard(String name) {
    String draft = name.startsWith(DRAFT) ? name : newDraftName();
    if (draft.equals(name) || rename(name, draft)) {
      delete(folder.resolve(draft).toFile());
    }
  }

  private boolean rename(String from, String to) {
    try {
      Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException absentOrInUse) {
      return false;
    }
  }

  private static String newDraftName() {
    // Processes that start together may draw equal numbers.
    return DRAFT
        + ProcessHandle.current().pid()
        + "-"
        + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  /** What cannot be deleted now is met again by a later open. */
  private static void delete(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File child : children == null ? new File[0] : children) {
      delete(child);
    }
    file.delete();
  }
}
