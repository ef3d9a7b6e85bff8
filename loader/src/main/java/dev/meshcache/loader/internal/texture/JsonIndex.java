package dev.meshcache.loader.internal.texture;

import org.jspecify.annotations.Nullable;

/** Reads an index from the JSON of an extension, which no importer has checked. */
final class JsonIndex {
  private JsonIndex() {}

  /** Returns -1 unless the text is a whole number below the count. */
  static int read(@Nullable String json, int count) {
    try {
      double index = json == null ? -1 : Double.parseDouble(json);
      return index >= 0 && index < count && index == Math.rint(index) ? (int) index : -1;
    } catch (NumberFormatException notANumber) {
      return -1;
    }
  }
}
