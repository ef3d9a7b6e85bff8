package dev.meshcache.internal.format;

import org.jspecify.annotations.Nullable;

/**
 * The name, extensions and extras that any item can carry.
 *
 * <pre>
 * u8    which follow: 1 = name, 2 = extensions, 4 = extras
 * text  each of those, in that order
 * </pre>
 */
public record MetadataItem(String name, @Nullable String extensions, @Nullable String extras) {
  private static final MetadataItem NONE = new MetadataItem("", null, null);
  private static final int HAS_NAME = 1;
  private static final int HAS_EXTENSIONS = 2;
  private static final int HAS_EXTRAS = 4;

  public boolean isEmpty() {
    return name.isEmpty() && extensions == null && extras == null;
  }

  void write(DocumentWriter out) {
    out.u8(
        (name.isEmpty() ? 0 : HAS_NAME)
            | (extensions == null ? 0 : HAS_EXTENSIONS)
            | (extras == null ? 0 : HAS_EXTRAS));
    if (!name.isEmpty()) {
      out.text(name);
    }
    if (extensions != null) {
      out.text(extensions);
    }
    if (extras != null) {
      out.text(extras);
    }
  }

  static MetadataItem read(DocumentReader in) {
    int present = in.u8();
    if (present == 0) {
      return NONE;
    }
    return new MetadataItem(
        (present & HAS_NAME) == 0 ? "" : in.text(),
        (present & HAS_EXTENSIONS) == 0 ? null : in.text(),
        (present & HAS_EXTRAS) == 0 ? null : in.text());
  }
}
