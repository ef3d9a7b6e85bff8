package dev.meshcache.s3;

import dev.meshcache.internal.bytes.Slices;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.zip.CRC32C;

/**
 * The envelope of tags, manifest pages and claims, and the fields inside it. Big-endian.
 *
 * <pre>
 *  0  4 ASCII letters, which name the kind
 *  4  u32  layout version, 1
 *          the body
 * -4  u32  CRC32C of all before it
 *
 * text: u16 length, UTF-8      hash: 32 bytes
 * </pre>
 */
final class Envelope {
  static final int VERSION = 1;
  private static final int HEAD_BYTES = 8;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  Envelope(String magic) {
    out.writeBytes(magic.getBytes(StandardCharsets.US_ASCII));
    number(VERSION);
  }

  Envelope number(int value) {
    out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value).array());
    return this;
  }

  Envelope text(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.write(bytes.length >> Byte.SIZE);
    out.write(bytes.length);
    out.writeBytes(bytes);
    return this;
  }

  Envelope hash(String hex) {
    out.writeBytes(HexFormat.of().parseHex(hex));
    return this;
  }

  ByteBuffer finish() {
    number(crc(ByteBuffer.wrap(out.toByteArray())));
    return ByteBuffer.wrap(out.toByteArray());
  }

  /** Checks the envelope and parses the body, all of which the parser must use. */
  static <T> T read(ByteBuffer bytes, String magic, String url, Function<ByteBuffer, T> parser) {
    int end = bytes.remaining() - Integer.BYTES;
    ByteBuffer expected = ByteBuffer.wrap(magic.getBytes(StandardCharsets.US_ASCII));
    if (end < HEAD_BYTES || !bytes.slice(0, Integer.BYTES).equals(expected)) {
      throw SharingException.damaged(url, "it is cut short, or does not start with " + magic);
    }
    int version = bytes.getInt(Integer.BYTES);
    if (version > VERSION) {
      throw new SharingException(
          SharingException.Reason.VERSION,
          url
              + " has layout version "
              + version
              + ", and this release reads "
              + VERSION
              + ": upgrade meshcache");
    }
    if (version != VERSION || crc(bytes.slice(0, end)) != bytes.getInt(end)) {
      throw SharingException.damaged(url, "it is cut short, or fails its checksum");
    }
    ByteBuffer body = bytes.slice(HEAD_BYTES, end - HEAD_BYTES);
    try {
      T value = parser.apply(body);
      require(!body.hasRemaining(), "it has bytes after its last field");
      return value;
    } catch (BufferUnderflowException e) {
      throw SharingException.damaged(url, "a field runs past its end");
    } catch (IllegalArgumentException e) {
      throw SharingException.damaged(url, String.valueOf(e.getMessage()));
    }
  }

  /** For parsers. */
  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  static String readText(ByteBuffer in) {
    byte[] bytes = new byte[Short.toUnsignedInt(in.getShort())];
    in.get(bytes);
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("a key is not UTF-8", e);
    }
  }

  static String readHash(ByteBuffer in) {
    byte[] bytes = new byte[ObjectId.HASH_BYTES];
    in.get(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private static int crc(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    Slices.consume(crc, bytes);
    return (int) crc.getValue();
  }
}
