package dev.meshcache.loader.internal.source;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names in folders, by letters alone. Kept while a folder is unchanged, or else a thousand
 * models that each miss a texture would list their folder a thousand times. Thread-safe.
 */
public final class FolderListings {
  private static final int MAX_FOLDERS = 256;

  private record Listing(long stamp, Map<String, List<Path>> children) {}

  private final Map<Path, Listing> listings = new ConcurrentHashMap<>();

  /** Returns the folder's children that have this name in any case and Unicode form, sorted. */
  List<Path> matches(Path folder, String name) {
    Stamp stamp = new Stamp();
    FileState state = FileState.ifPresent(folder);
    if (state == null || !state.isDirectory()) {
      return List.of();
    }
    stamp.add(state);
    Listing listing = listings.get(folder);
    if (listing == null || listing.stamp() != stamp.value()) {
      try {
        listing = new Listing(stamp.value(), list(folder));
      } catch (IOException | DirectoryIteratorException unreadable) {
        return List.of();
      }
      if (stamp.isSettled()) {
        if (listings.size() >= MAX_FOLDERS) {
          listings.clear();
        }
        listings.put(folder, listing);
      }
    }
    return listing.children().getOrDefault(fold(name), List.of());
  }

  private static Map<String, List<Path>> list(Path folder) throws IOException {
    Map<String, List<Path>> children = new HashMap<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path child : stream) {
        String name = fold(String.valueOf(child.getFileName()));
        List<Path> alike = new ArrayList<>(children.getOrDefault(name, List.of()));
        alike.add(child);
        Collections.sort(alike);
        children.put(name, alike);
      }
    }
    return children;
  }

  /** Returns whether two names differ in their Unicode form at most. */
  static boolean sameLetters(String a, String b) {
    return composed(a).equals(composed(b));
  }

  /** Returns what all spellings of a name share. */
  public static String fold(String name) {
    return composed(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  private static String composed(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > Byte.MAX_VALUE) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
      }
    }
    return name;
  }
}
