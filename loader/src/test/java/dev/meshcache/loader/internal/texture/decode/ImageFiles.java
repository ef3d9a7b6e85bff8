package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.loader.internal.texture.image.RgbaImage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;

/** Makes image files. A texel is an int with red in its lowest byte. */
public final class ImageFiles {
  private ImageFiles() {}

  public static int rgba(int red, int green, int blue, int alpha) {
    return red | green << 8 | blue << 16 | alpha << 24;
  }

  public static int channel(int texel, int channel) {
    return texel >> (8 * channel) & 0xFF;
  }

  public static int[] texels(int width, int height, IntBinaryOperator texel) {
    int[] texels = new int[width * height];
    for (int i = 0; i < texels.length; i++) {
      texels[i] = texel.applyAsInt(i % width, i / width);
    }
    return texels;
  }

  public static int[] texels(ByteBuffer rgba) {
    int[] texels = new int[rgba.limit() / 4];
    rgba.duplicate().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(texels);
    return texels;
  }

  public static int[] decode(ByteBuffer file) {
    try (RgbaImage image = ImageDecoder.decode(file)) {
      return texels(image.texels());
    }
  }

  /** Returns the greatest difference in any channel. */
  public static int distance(int[] first, int[] second) {
    int most = first.length == second.length ? 0 : 255;
    for (int i = 0; i < 4 * first.length && most < 255; i++) {
      most = Math.max(most, Math.abs(channel(first[i / 4], i % 4) - channel(second[i / 4], i % 4)));
    }
    return most;
  }

  public static byte[] bytes(int[] texels) {
    ByteBuffer bytes = little(4 * texels.length);
    bytes.asIntBuffer().put(texels);
    return bytes.array();
  }

  /** Writes a file with the JDK. Only "png" keeps alpha. */
  public static ByteBuffer write(String format, int width, int height, IntBinaryOperator texel) {
    int type = format.equals("png") ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB;
    BufferedImage image = new BufferedImage(width, height, type);
    image.setRGB(
        0,
        0,
        width,
        height,
        texels(width, height, (x, y) -> swapRedAndBlue(texel.applyAsInt(x, y))),
        0,
        width);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, format, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ByteBuffer.wrap(out.toByteArray());
  }

  /** Writes 32 bits a texel, in rows from the top. */
  public static ByteBuffer tga(int width, int height, IntBinaryOperator texel) {
    ByteBuffer file = little(18 + 4 * width * height);
    file.put(2, (byte) 2).putChar(12, (char) width).putChar(14, (char) height);
    file.put(16, (byte) 32).put(17, (byte) 0x28);
    return file.put(
        18, bytes(texels(width, height, (x, y) -> swapRedAndBlue(texel.applyAsInt(x, y)))));
  }

  /** Writes a DDS file whose format is a four-character code, or else a DXGI number. */
  public static ByteBuffer dds(String format, int width, int height, int levels, byte[] data) {
    boolean dx10 = format.length() < 4;
    ByteBuffer file = little((dx10 ? 148 : 128) + data.length);
    file.put(0, ascii("DDS "))
        .putInt(4, 124)
        .putInt(12, height)
        .putInt(16, width)
        .putInt(28, levels);
    file.putInt(76, 32).putInt(80, 4).put(84, ascii(dx10 ? "DX10" : format));
    if (dx10) {
      file.putInt(128, Integer.parseInt(format)).putInt(132, 3).putInt(140, 1);
    }
    return file.put(file.limit() - data.length, data);
  }

  /** Returns "lossy" or "lossless": what cwebp made of {@link #inWebp}, 24 by 20. */
  public static ByteBuffer webp(String name) {
    try (InputStream in = ImageFiles.class.getResourceAsStream("/webp/" + name + ".webp")) {
      return ByteBuffer.wrap(in.readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static int inWebp(int x, int y) {
    return rgba(40 + 4 * x, 60 + 4 * y, 200, (9 * x + y * y) % 255 + 1);
  }

  static ByteBuffer little(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  private static int swapRedAndBlue(int texel) {
    return rgba(channel(texel, 2), channel(texel, 1), channel(texel, 0), channel(texel, 3));
  }
}
