package dev.meshcache.s3;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The one object that changes: an {@link Envelope} "MCTG" of a u32 bundle limit, a u32 level and
 * the manifest's root {@link ManifestRow}.
 *
 * @param bundleLimit the weight at which bundles were cut, so that the next push can cut alike
 */
record Tag(int bundleLimit, ManifestRow root) {
  static final String FOLDER = "tags/";
  static final int MAX_BYTES = 256 << 10;
  private static final String MAGIC = "MCTG";

  static boolean isName(String name) {
    return name.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");
  }

  static String checkName(String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException(
          "a tag is 1 to 128 letters, digits, dots, dashes and underscores, and starts with a letter or digit");
    }
    return name;
  }

  static @Nullable Tag fetch(Bucket bucket, String name) {
    Bucket.Fetched fetched = bucket.get(FOLDER + name, MAX_BYTES);
    return fetched == null ? null : decode(fetched.bytes(), bucket.address.url(FOLDER + name));
  }

  static Tag decode(ByteBuffer bytes, String url) {
    return Envelope.read(
        bytes,
        MAGIC,
        url,
        in -> {
          int bundleLimit = in.getInt();
          int level = in.getInt();
          Envelope.require(
              level > 0 && level <= ManifestRow.MAX_LEVEL, "its level is out of range");
          return new Tag(bundleLimit, ManifestRow.read(in, level, null));
        });
  }

  ByteBuffer encode() {
    Envelope out = new Envelope(MAGIC).number(bundleLimit).number(root.level());
    root.write(out, null);
    return out.finish();
  }
}
