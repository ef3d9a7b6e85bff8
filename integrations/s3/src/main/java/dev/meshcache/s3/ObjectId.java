package dev.meshcache.s3;

import dev.meshcache.internal.bytes.Slices;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.LongConsumer;

/** An immutable object: its SHA-256 in lower-case hexadecimal, and its size. */
record ObjectId(String hash, int size) {
  static final String FOLDER = "objects/";
  static final int HASH_BYTES = 32;

  static ObjectId of(ByteBuffer bytes) {
    MessageDigest sha = sha256();
    Slices.update(sha, bytes);
    return new ObjectId(hex(sha), bytes.remaining());
  }

  static boolean isHash(String name) {
    return name.length() == 2 * HASH_BYTES
        && name.chars().allMatch(c -> (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'));
  }

  static String hex(MessageDigest digest) {
    return HexFormat.of().formatHex(digest.digest());
  }

  static MessageDigest sha256() {
    return digest("SHA-256");
  }

  static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JVM lacks " + algorithm, e);
    }
  }

  String name() {
    return FOLDER + hash;
  }

  /** Returns the object's bytes, having checked their size and hash. */
  ByteBuffer download(Bucket bucket, LongConsumer received) {
    String url = bucket.address.url(name());
    try (ObjectBuffer buffer = new ObjectBuffer(size, bucket.connection.threads)) {
      String etag =
          bucket.read(
              name(),
              size,
              (bytes, length) -> {
                buffer.write(ByteBuffer.wrap(bytes, 0, length));
                received.accept(length);
              });
      if (etag == null) {
        throw new SharingException(
            SharingException.Reason.DAMAGED, url + " is missing; push again to restore it");
      }
      ObjectId actual = buffer.id();
      if (actual.size != size) {
        throw SharingException.damaged(
            url,
            "it is cut short, at "
                + actual.size
                + " of "
                + size
                + " bytes; push again to restore it");
      }
      if (!actual.equals(this)) {
        throw SharingException.damaged(
            url, "its SHA-256 is " + actual.hash + "; delete it and push again");
      }
      return buffer.bytes();
    }
  }
}
