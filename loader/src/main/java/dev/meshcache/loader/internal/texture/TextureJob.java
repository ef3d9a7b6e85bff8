package dev.meshcache.loader.internal.texture;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.freshness.Content;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.TextureEncoder;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;

/** One image file to encode in one way. The file runs from 0 to its limit. */
public record TextureJob(ByteBuffer file, TextureUse use, TextureSettings settings) {
  /** Returns the SHA-256 of all that decides the levels, in hexadecimal. */
  String id() {
    String recipe =
        String.join(
            " ",
            TextureEncoder.VERSION,
            use.content().name(),
            use.alpha().name(),
            String.valueOf(use.cutoff()),
            settings.family().name(),
            String.valueOf(effectiveMaxSize()),
            "");
    MessageDigest sha = Content.digest();
    sha.update(recipe.getBytes(StandardCharsets.US_ASCII));
    Slices.update(sha, file.slice(0, file.limit()));
    return HexFormat.of().formatHex(sha.digest());
  }

  /** Limits that lead to one size share a texture, and one that the image is within is none. */
  private int effectiveMaxSize() {
    ImageHeader header = ImageHeader.of(file);
    int halvings = halvings(header);
    return halvings == 0 ? 0 : Math.max(header.width(), header.height()) >> halvings;
  }

  private int halvings(ImageHeader header) {
    int halvings = 0;
    int longest = Math.max(header.width(), header.height());
    while (settings.maxSize() > 0 && longest >> halvings > settings.maxSize()) {
      halvings++;
    }
    return halvings;
  }

  /** Returns the least that the levels can take, or 0 for a file that is refused unread. */
  long leastBytes() {
    ImageHeader header = ImageHeader.of(file);
    if (isRefused(header)) {
      return 0;
    }
    int halvings = halvings(header);
    return settings
        .family()
        .format(false)
        .byteSize(header.width() >> halvings, header.height() >> halvings);
  }

  /** Returns the most that the levels can take. */
  long mostBytes() {
    ImageHeader header = ImageHeader.of(file);
    // These may pass through with an alpha that nothing reads.
    boolean blocks =
        header.type() == ImageHeader.Type.DDS || header.type() == ImageHeader.Type.KTX2;
    PixelFormat format = settings.family().format(blocks || use.alpha() != TextureUse.Alpha.UNUSED);
    return isRefused(header)
        ? 0
        : TextureEncoder.chainBytes(format, header.width(), header.height(), settings.maxSize());
  }

  /** Returns the most memory that encoding takes. */
  long peakBytes() {
    ImageHeader header = ImageHeader.of(file);
    return isRefused(header)
        ? 0
        : TextureEncoder.peakBytes(header.width(), header.height()) + 2L * file.limit();
  }

  private static boolean isRefused(ImageHeader header) {
    return (long) header.width() * header.height() > TextureEncoder.MAX_TEXELS;
  }

  /** Encodes in this JVM. */
  public EncodedTexture run() {
    return TextureEncoder.encode(file, use, settings.family(), settings.maxSize());
  }
}
