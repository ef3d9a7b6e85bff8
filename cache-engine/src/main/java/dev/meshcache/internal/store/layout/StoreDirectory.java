package dev.meshcache.internal.store.layout;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of a store's files, and the test of whether a directory is a store. */
public final class StoreDirectory {
  private static final String CATALOG = "catalog-";
  private static final String CATALOG_DRAFT = "catalog.new";
  public static final String SEGMENTS = "segments";
  private static final String SEGMENT_SUFFIX = ".cmap";
  public static final String WRITE_LOCK = "write.lock";
  private static final String OWNERS_LOCK = "owners.lock";
  private static final int ID_DIGITS = 16;

  /** Our own fixed names, and what desktops and version control put in any directory. */
  private static final Set<String> EXPECTED =
      Set.of(
          CATALOG_DRAFT,
          WRITE_LOCK,
          OWNERS_LOCK,
          ".DS_Store",
          "Thumbs.db",
          "desktop.ini",
          ".gitignore",
          ".gitkeep",
          "lost+found");

  public final Path root;

  public StoreDirectory(Path root) {
    this.root = root.toAbsolutePath();
  }

  public Path catalog(long generation) {
    return root.resolve(CATALOG + generation);
  }

  public Path catalogDraft() {
    return root.resolve(CATALOG_DRAFT);
  }

  public Path writeLock() {
    return root.resolve(WRITE_LOCK);
  }

  public Path ownersLock() {
    return root.resolve(OWNERS_LOCK);
  }

  Path segments() {
    return root.resolve(SEGMENTS);
  }

  public Path segment(long id, int number) {
    return segments().resolve(segmentName(id, number));
  }

  private static String segmentName(long id, int number) {
    String digits = Long.toHexString(id);
    return "0".repeat(ID_DIGITS - digits.length()) + digits + "-" + number + SEGMENT_SUFFIX;
  }

  /** Returns the generations of the catalog files, lowest first. */
  public List<Long> generations() {
    List<Long> generations = new ArrayList<>();
    for (String name : names(root)) {
      if (generationOf(name) >= 0) {
        generations.add(generationOf(name));
      }
    }
    generations.sort(null);
    return generations;
  }

  private static long generationOf(String name) {
    if (!name.startsWith(CATALOG)) {
      return -1;
    }
    try {
      long generation = Long.parseLong(name.substring(CATALOG.length()));
      return name.equals(CATALOG + generation) ? generation : -1;
    } catch (NumberFormatException notOurs) {
      return -1;
    }
  }

  /** Returns the numbers of this store's segment files. */
  public List<Integer> segmentNumbers(long id) {
    List<Integer> numbers = new ArrayList<>();
    for (String name : names(segments())) {
      if (isSegment(name)) {
        String digits = name.substring(ID_DIGITS + 1, name.length() - SEGMENT_SUFFIX.length());
        if (digits.matches("[1-9][0-9]{0,8}")
            && name.equals(segmentName(id, Integer.parseInt(digits)))) {
          numbers.add(Integer.parseInt(digits));
        }
      }
    }
    return numbers;
  }

  private static boolean isSegment(String name) {
    return name.endsWith(SEGMENT_SUFFIX) && name.indexOf('-') == ID_DIGITS;
  }

  /** Returns whether a path in a store, with slashes, is that of a catalog or a segment. */
  public static boolean holdsModels(String path) {
    if (!path.startsWith(SEGMENTS + "/")) {
      return generationOf(path) >= 0;
    }
    String name = path.substring(SEGMENTS.length() + 1);
    for (int i = 0; i < name.length() - SEGMENT_SUFFIX.length(); i++) {
      if (name.charAt(i) != '-' && !HexFormat.isHexDigit(name.charAt(i))) {
        return false;
      }
    }
    return isSegment(name);
  }

  /** Returns whether a segment was ever made here: their folder outlasts them. */
  public boolean hasHadSegments() {
    return segments().toFile().exists();
  }

  public boolean hasSegments() {
    for (String name : names(segments())) {
      if (isSegment(name)) {
        return true;
      }
    }
    return false;
  }

  /** Throws unless the directory is absent, empty, or a store in any state of repair. */
  public void requireOurs() {
    if (root.toFile().isFile()) {
      throw new StoreFailure(
          StoreFailure.Reason.NOT_A_STORE, root + " is a file, not a meshcache store");
    }
    String foreign = null;
    List<String> names = Arrays.asList(names(root));
    for (String name : names) {
      boolean catalog = generationOf(name) >= 0;
      if (catalog && hasMagic(root.resolve(name))) {
        return;
      }
      boolean ours =
          EXPECTED.contains(name)
              || (catalog && names.contains(WRITE_LOCK))
              || (name.equals(SEGMENTS)
                  && segments().toFile().isDirectory()
                  && names(segments()).length == 0);
      foreign = ours || foreign != null ? foreign : name;
    }
    // Another process may be creating the store, so that the listing is already out of date.
    if (foreign != null && !hasSegments() && !hasCatalog()) {
      throw new StoreFailure(
          StoreFailure.Reason.NOT_A_STORE,
          root + " is not a meshcache store, and is not empty: it holds " + foreign);
    }
  }

  private boolean hasCatalog() {
    for (long generation : generations()) {
      if (hasMagic(catalog(generation))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasMagic(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] prefix = in.readNBytes(CatalogHeader.PREFIX_BYTES);
      return CatalogHeader.hasMagic(ByteBuffer.wrap(prefix).order(ByteOrder.LITTLE_ENDIAN));
    } catch (IOException unreadable) {
      return false;
    }
  }

  /**
   * Deletes the segment files that the table does not list. One that cannot be deleted yet, as on
   * Windows while it is mapped, is met again by the next call.
   */
  public void deleteUnlisted(long id, SegmentTable table) {
    for (Path file : unlisted(id, table)) {
      file.toFile().delete();
    }
  }

  /** Returns the segment files that the table does not list. */
  public List<Path> unlisted(long id, SegmentTable table) {
    List<Path> unlisted = new ArrayList<>();
    Set<String> listed = new HashSet<>();
    for (int number : table.numbers()) {
      listed.add(segmentName(id, number));
    }
    for (String name : names(segments())) {
      if (isSegment(name) && !listed.contains(name)) {
        unlisted.add(segments().resolve(name));
      }
    }
    return unlisted;
  }

  /** Returns the catalog files from before a generation. */
  public List<Path> catalogsBefore(long generation) {
    List<Path> earlier = new ArrayList<>();
    for (long found : generations()) {
      if (found < generation) {
        earlier.add(catalog(found));
      }
    }
    return earlier;
  }

  /** Returns the size of the catalogs and segments. */
  public long diskBytes() {
    long total = 0;
    for (long generation : generations()) {
      total += catalog(generation).toFile().length();
    }
    for (String name : names(segments())) {
      total += segments().resolve(name).toFile().length();
    }
    return total;
  }

  /** Returns what tells this file from a later one of the same name, or null if there is none. */
  public static @Nullable Object identity(Path file) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      Object key = attributes.fileKey();
      // Java has no key on Windows. Its real path would cost a listing of each folder above it.
      return key != null ? key : attributes.creationTime();
    } catch (IOException absent) {
      return null;
    }
  }

  private static String[] names(Path directory) {
    String[] names = directory.toFile().list();
    return names == null ? new String[0] : names;
  }
}
