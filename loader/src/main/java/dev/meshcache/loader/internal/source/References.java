package dev.meshcache.loader.internal.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the files that one model refers to, and keeps it inside the asset root and its folder. */
public final class References {
  private static final int MAX_LENGTH = 4096;
  private static final int MAX_TAIL_NAMES = 6;
  private static final int MAX_SPELLINGS = 16;
  private static final String FILE_SCHEME = "file:";

  private final AssetRoot root;
  private final Path folder;
  private final @Nullable Lookups lookups;
  private @Nullable Path realRoot;
  private @Nullable Path realFolder;

  /** Tells {@code lookups}, if there are any, what decides each answer. */
  public References(AssetRoot root, Path model, @Nullable Lookups lookups) {
    this.root = root;
    this.folder = AssetRoot.folderOf(model);
    this.lookups = lookups;
  }

  /**
   * Returns the file that a reference means, or null. It must pass {@link #admit} before it is
   * read.
   *
   * @throws IOException if the reference leads to the network or is ambiguous
   */
  public @Nullable FileState locate(String reference) throws IOException {
    if (reference.length() > MAX_LENGTH) {
      throw new IOException("is longer than " + MAX_LENGTH + " characters");
    }
    String text = withoutFileScheme(reference.replace('\\', '/'));
    if (text.indexOf("://") > 1 && text.indexOf('/') == text.indexOf("://") + 1) {
      throw network();
    }
    return text.startsWith("/") || hasDrive(text) ? absolute(text) : relative(text);
  }

  /**
   * Returns the real path of a file that the model may read.
   *
   * @throws IOException if it may not
   */
  public Path admit(FileState file) throws IOException {
    Path real = file.path().toRealPath();
    if (!isInside(real)) {
      throw new IOException(
          "is outside the asset root (" + root.path() + ") and the model's folder");
    }
    if (!file.isRegular()) {
      throw new IOException("is not a regular file");
    }
    return real;
  }

  private @Nullable FileState relative(String text) throws IOException {
    FileState found = exact(text);
    if (found != null) {
      return found;
    }
    List<String> names = names(text);
    found = search(folder, names);
    // Exporters also write the way from the model to a texture elsewhere on the artist's disk.
    return found == null && leavesSandbox(names) ? nearby(names) : found;
  }

  private @Nullable FileState absolute(String text) throws IOException {
    // Even asking whether a file exists on a share would reach for the network.
    boolean share = text.startsWith("//") || text.startsWith("/??/");
    FileState exact = share || hasDrive(text) != (File.separatorChar == '\\') ? null : exact(text);
    if (exact != null && isInside(AssetRoot.realOrNormal(exact.path()))) {
      return exact;
    }
    FileState near = nearby(names(text));
    if (near == null && share) {
      throw network();
    }
    return near != null ? near : exact;
  }

  private @Nullable FileState exact(String text) {
    try {
      FileState file = state(folder.resolve(text));
      return file == null || file.isDirectory() ? null : file;
    } catch (InvalidPathException noSuchName) {
      return null;
    }
  }

  /** Looks for the end of a foreign path, longest first, in the model's folder and beside it. */
  private @Nullable FileState nearby(List<String> names) throws IOException {
    int count = names.size();
    int first = Math.max(names.lastIndexOf("..") + 1, count - MAX_TAIL_NAMES);
    for (int start = first; start < count; start++) {
      List<String> tail = names.subList(start, count);
      FileState found = search(folder, tail);
      if (found == null) {
        found =
            tail.size() > 1
                ? search(folder.resolve(".."), tail)
                : search(folder, List.of("textures", tail.get(0)));
      }
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  /** Follows names in any letter case and Unicode form, listing only folders that are allowed. */
  private @Nullable FileState search(Path start, List<String> names) throws IOException {
    List<Path> matches = List.of(start);
    for (String name : names) {
      List<Path> next = new ArrayList<>();
      for (Path parent : matches) {
        if (name.equals("..")) {
          next.add(parent.resolve(name));
        } else if (isInside(AssetRoot.realOrNormal(parent))) {
          next.addAll(root.listings().matches(parent, name));
          if (lookups != null) {
            lookups.name(parent, FolderListings.fold(name));
          }
        }
      }
      matches = next.subList(0, Math.min(next.size(), MAX_SPELLINGS));
    }
    return only(matches, names);
  }

  private @Nullable FileState only(List<Path> matches, List<String> names) throws IOException {
    List<FileState> files = new ArrayList<>();
    for (Path match : matches) {
      FileState file = state(match);
      if (file != null && !file.isDirectory()) {
        String name = String.valueOf(match.getFileName());
        if (FolderListings.sameLetters(name, names.get(names.size() - 1))) {
          return file;
        }
        files.add(file);
      }
    }
    if (files.size() > 1) {
      throw new IOException("could mean " + files.get(0).path() + " or " + files.get(1).path());
    }
    return files.isEmpty() ? null : files.get(0);
  }

  private @Nullable FileState state(Path path) {
    if (lookups != null) {
      lookups.file(path);
    }
    return FileState.ifPresent(path);
  }

  private boolean leavesSandbox(List<String> names) {
    int steps = names.lastIndexOf("..") + 1;
    return steps > 0 && !isInside(AssetRoot.realOrNormal(folder.resolve("../".repeat(steps))));
  }

  private boolean isInside(Path real) {
    if (realRoot == null || realFolder == null) {
      realRoot = AssetRoot.realOrNormal(root.path());
      realFolder = AssetRoot.realOrNormal(folder);
    }
    // An archive is one asset, so its models may refer to all of it.
    boolean sameArchive =
        FileState.isInArchive(real) && !real.getFileSystem().equals(realRoot.getFileSystem());
    return sameArchive
        || AssetRoot.contains(realFolder, real)
        || AssetRoot.contains(realRoot, real);
  }

  /** Splits a path into names, of which only the first ones can be "..". */
  private static List<String> names(String text) {
    List<String> names = new ArrayList<>();
    for (String name : text.split("/", -1)) {
      int last = names.size() - 1;
      if (name.equals("..") && last >= 0 && !names.get(last).equals("..")) {
        names.remove(last);
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return names;
  }

  private static String withoutFileScheme(String text) {
    if (!text.regionMatches(true, 0, FILE_SCHEME, 0, FILE_SCHEME.length())) {
      return text;
    }
    String path = text.substring(FILE_SCHEME.length());
    if (path.startsWith("///") || (path.startsWith("//") && hasDrive(path.substring(2)))) {
      path = path.substring(2);
    }
    return path.startsWith("/") && hasDrive(path.substring(1)) ? path.substring(1) : path;
  }

  private static boolean hasDrive(String text) {
    return text.length() > 2 && text.charAt(1) == ':' && Character.isLetter(text.charAt(0));
  }

  private static IOException network() {
    return new IOException("leads to the network, which a model may not use");
  }
}
