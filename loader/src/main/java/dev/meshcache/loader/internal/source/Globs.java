package dev.meshcache.loader.internal.source;

import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/**
 * Selects files as a .gitignore does: a glob without a slash matches a name at any depth, and one
 * that matches a folder matches all below it. Thread-safe.
 */
public final class Globs {
  private record Glob(PathMatcher matcher, boolean ofName) {}

  private final AssetRoot root;
  private final List<Glob> includes = new ArrayList<>();
  private final List<Glob> excludes = new ArrayList<>();

  /** Throws {@link IllegalArgumentException} for a malformed glob. */
  public Globs(List<String> includes, List<String> excludes, AssetRoot root) {
    this.root = root;
    FileSystem system = Path.of("").getFileSystem();
    includes.forEach(glob -> this.includes.add(compile(glob, system)));
    excludes.forEach(glob -> this.excludes.add(compile(glob, system)));
  }

  private static Glob compile(String glob, FileSystem system) {
    // Windows users write backslashes, which Java's globs take for escapes.
    String slashed = glob.replace(system.getSeparator(), "/").replaceFirst("/+$", "");
    String path = slashed.replaceFirst("^\\.?/", "");
    if (path.isEmpty()) {
      throw new IllegalArgumentException("the glob \"" + glob + "\" names no file");
    }
    try {
      return new Glob(
          system.getPathMatcher("glob:" + allowingNoFolder(path)), !slashed.contains("/"));
    } catch (PatternSyntaxException wrong) {
      throw new IllegalArgumentException(
          "the glob \"" + glob + "\" is malformed: " + wrong.getDescription(), wrong);
    }
  }

  /** In Java's globs, two stars and a slash stand for at least one folder. Braces cannot nest. */
  private static String allowingNoFolder(String glob) {
    return glob.replaceAll("(?<=^|/)\\*\\*/(?![^{]*})", "{**/,}");
  }

  /** Returns whether a file that was found below a folder is wanted. */
  boolean selects(Path folder, Path file) {
    return (includes.isEmpty() || matches(includes, folder, file)) && !excludes(folder, file);
  }

  boolean excludes(Path folder, Path file) {
    return matches(excludes, folder, file);
  }

  private boolean matches(List<Glob> globs, Path folder, Path file) {
    String below = AssetRoot.slashed(folder.relativize(file));
    String fromRoot = root.relative(file);
    for (Glob glob : globs) {
      if (matches(glob, below) || (!glob.ofName && fromRoot != null && matches(glob, fromRoot))) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(Glob glob, String relative) {
    // A name that the locale cannot encode must not stop a listing.
    Path whole = FileNames.resolve(Path.of(""), relative);
    for (Path path = whole; path != null && !relative.isEmpty(); path = path.getParent()) {
      if (glob.matcher.matches(glob.ofName ? path.getFileName() : path)) {
        return true;
      }
    }
    return false;
  }
}
