package dev.meshcache.loader.internal.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The folder that keys are relative to, and that any model may refer into. Thread-safe. */
public final class AssetRoot {
  /** Starts the key of a model that was given as bytes. */
  public static final String MEMORY = "memory:";

  static final String ARCHIVE = "jar:";
  static final String ARCHIVE_END = "!/";

  /** What a file name's bytes become when the platform's encoding cannot decode them. */
  static final char UNDECODABLE = 0xFFFD;

  private final Path path;
  private final Path real;
  private final Map<String, String> prefixes = new ConcurrentHashMap<>();
  private volatile @Nullable FolderListings listings;

  public AssetRoot(Path root) {
    path = root.toAbsolutePath().normalize();
    real = realOrNormal(root);
  }

  Path path() {
    return path;
  }

  /** Returns the file with this name, which is relative to the root. */
  public Path resolve(String name) {
    return FileNames.resolve(path, name).normalize();
  }

  /**
   * Returns a path's name below the root, with slashes and by its text alone, or null if it has
   * none.
   */
  public @Nullable String relative(Path file) {
    Path normal = file.toAbsolutePath().normalize();
    Path base = contains(path, normal) ? path : real;
    return contains(base, normal) ? FileNames.text(base.relativize(normal)) : null;
  }

  long hash() {
    return real.toString().hashCode();
  }

  FolderListings listings() {
    FolderListings known = listings;
    if (known == null) {
      known = new FolderListings();
      listings = known;
    }
    return known;
  }

  /**
   * Returns the file's key, with no system call for a folder seen before. A link that has changed
   * since makes it wrong, which is harmless: an entry is always checked against the caller's path.
   */
  public String likelyKey(Path file) {
    // Taking the text apart is several times cheaper than getParent and getFileName.
    String text = file.toString();
    int nameStart = text.lastIndexOf(File.separatorChar) + 1;
    String prefix = isPlain(file) ? prefixes.get(text.substring(0, nameStart)) : null;
    return prefix != null
        ? prefix.concat(text.substring(nameStart))
        : join(prefix(file, realOrNormal(folderOf(file))), file);
  }

  /** Returns whether the path's text alone tells which file it is. */
  private static boolean isPlain(Path file) {
    return FileState.isLocal(file) && file.toString().indexOf(UNDECODABLE) < 0;
  }

  /** Returns the key that all spellings of the file's path share. */
  public String key(Path file) {
    Path actual = realOrNormal(file);
    Path folder = folderOf(file);
    // The parent of a real path is real, which spares a system call for each of its names.
    Path parent = actual.getParent();
    Path realFolder = parent != null && parent.equals(folder) ? parent : realOrNormal(folder);
    // A link into another folder or to another format is a model of its own, with other references.
    boolean same =
        realFolder.equals(parent)
            && extension(actual.toString()).equals(extension(file.toString()));
    return join(prefix(file, realFolder), same ? actual : file);
  }

  /** Returns what follows the last dot of a path's last name, in lower case. */
  public static String extension(String name) {
    int dot = name.lastIndexOf('.');
    boolean inName = dot >= 0 && name.indexOf('/', dot) < 0 && name.indexOf('\\', dot) < 0;
    return inName ? name.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  private static String join(String prefix, Path file) {
    String key = prefix.concat(String.valueOf(file.getFileName()));
    return key.indexOf(UNDECODABLE) < 0 ? key : file.toUri().toString();
  }

  private String prefix(Path file, Path realFolder) {
    String prefix = folderKey(folderOf(file), realFolder);
    prefix = prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix.concat("/");
    if (isPlain(file)) {
      String text = file.toString();
      prefixes.put(text.substring(0, text.lastIndexOf(File.separatorChar) + 1), prefix);
    }
    return prefix;
  }

  private String folderKey(Path folder, Path actual) {
    if (contains(real, actual)) {
      return slashed(real.relativize(actual));
    }
    // A link under the root that leads out of it keeps its name, which survives a move.
    Path spelled = folder.normalize();
    if (contains(path, spelled) && realOrNormal(spelled).equals(actual)) {
      return slashed(path.relativize(spelled));
    }
    if (FileState.isLocal(folder)) {
      return slashed(actual);
    }
    // A zip file system's text is the path of its archive.
    return FileState.isInArchive(folder)
        ? ARCHIVE + key(Path.of(folder.getFileSystem().toString())) + "!" + actual
        : actual.toUri().toString();
  }

  /** Returns the path with {@code /} between its names on every system. */
  public static String slashed(Path path) {
    String separator = path.getFileSystem().getSeparator();
    return separator.equals("/") ? path.toString() : path.toString().replace(separator, "/");
  }

  public static Path folderOf(Path file) {
    Path absolute = file.toAbsolutePath();
    Path parent = absolute.getParent();
    return parent == null ? absolute : parent;
  }

  static boolean contains(Path folder, Path file) {
    return folder.getFileSystem().equals(file.getFileSystem()) && file.startsWith(folder);
  }

  /** Resolves links in as much of the path as exists. */
  public static Path realOrNormal(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      Path absolute = path.toAbsolutePath();
      Path parent = absolute.getParent();
      return parent == null
          ? absolute
          : realOrNormal(parent).resolve(absolute.getFileName()).normalize();
    }
  }
}
