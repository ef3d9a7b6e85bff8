package dev.meshcache.loader.internal.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The model files and the folders under one folder, symbolic links followed. */
public final class ModelFiles extends SimpleFileVisitor<Path> {
  /** Which files count. The cache's own directory is never entered. */
  public record Filter(Predicate<String> isModel, Path cacheDirectory, @Nullable Globs globs) {
    boolean selects(Path folder, Path file) {
      return globs == null || globs.selects(folder, file);
    }

    boolean excludes(Path folder, Path file) {
      return globs != null && globs.excludes(folder, file);
    }
  }

  private final Path start;
  private final Filter filter;
  private final Path cacheDirectory;
  private final List<Path> files = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();
  private final Set<Path> skipped = new HashSet<>();

  private ModelFiles(Path start, Filter filter) {
    this.start = start;
    this.filter = filter;
    this.cacheDirectory = AssetRoot.realOrNormal(filter.cacheDirectory());
  }

  public static ModelFiles under(Path folder, Filter filter) {
    ModelFiles found = new ModelFiles(folder, filter);
    try {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, found);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Collections.sort(found.files);
    return found;
  }

  /**
   * Returns the paths without repeats, each folder replaced by the model files under it, and by
   * those that {@code packed} lists for it.
   */
  public static ModelFiles among(
      Collection<Path> filesOrFolders, Filter filter, Function<Path, List<Path>> packed) {
    ModelFiles all = new ModelFiles(Path.of(""), filter);
    Set<Path> files = new LinkedHashSet<>();
    for (Path path : filesOrFolders) {
      List<Path> inPacks = packed.apply(path);
      if (Files.isDirectory(path) || !inPacks.isEmpty()) {
        ModelFiles found = under(path, filter);
        inPacks.stream().filter(file -> filter.selects(path, file)).forEach(found.files::add);
        Collections.sort(found.files);
        files.addAll(found.files);
        all.folders.addAll(found.folders);
        all.skipped.addAll(found.skipped);
      } else if (filter.selects(AssetRoot.folderOf(path), path.toAbsolutePath())
          || !Files.exists(path)) {
        files.add(path);
      }
    }
    all.files.addAll(files);
    all.skipped.removeAll(files);
    return all;
  }

  /** Returns how many models no importer reads, by extension, sorted. */
  public Map<String, Integer> skipped() {
    Map<String, Integer> counts = new TreeMap<>();
    for (Path file : skipped) {
      String extension = AssetRoot.extension(file.toString());
      counts.put(extension, counts.getOrDefault(extension, 0) + 1);
    }
    return Collections.unmodifiableMap(counts);
  }

  /** Returns the files, sorted, and whatever could not be read, so that loading it reports why. */
  public List<Path> files() {
    return files;
  }

  /** Returns the folders, and what may become one: broken links and whatever could not be read. */
  public List<Path> folders() {
    return folders;
  }

  public boolean hasGlobs() {
    return filter.globs() != null;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    if (folder.endsWith(".git")
        || filter.excludes(start, folder)
        || AssetRoot.realOrNormal(folder).equals(cacheDirectory)) {
      return FileVisitResult.SKIP_SUBTREE;
    }
    folders.add(folder);
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    String name = String.valueOf(file.getFileName());
    // macOS leaves "._tree.glb" beside "tree.glb" in zips and on foreign disks, and Emacs the
    // lock ".#tree.gltf".
    boolean wanted =
        !name.startsWith("._") && !name.startsWith(".#") && filter.selects(start, file);
    if (wanted && filter.isModel().test(name)) {
      files.add(file);
    } else if (attributes.isSymbolicLink()) {
      folders.add(file);
    } else if (wanted && FurtherFormats.isModel(AssetRoot.extension(name))) {
      skipped.add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    if (!(failure instanceof FileSystemLoopException || failure instanceof NoSuchFileException)
        && !filter.excludes(start, file)) {
      files.add(file);
      folders.add(file);
    }
    return FileVisitResult.CONTINUE;
  }
}
