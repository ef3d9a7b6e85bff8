package dev.meshcache.loader.internal.texture.image;

import dev.meshcache.internal.natives.textures.Texels;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** Packed RGBA8 in native memory, in rows from the top. Closing frees it. */
public record RgbaImage(int width, int height, NativeBytes memory) implements AutoCloseable {
  /** Returns an image that {@code writer} has filled. If it throws, the memory is freed. */
  public static RgbaImage filled(int width, int height, Consumer<RgbaImage> writer) {
    return new RgbaImage(
        width,
        height,
        NativeBytes.filled(
            4L * width * height, memory -> writer.accept(new RgbaImage(width, height, memory))));
  }

  /** Returns a new view, which must not be used after {@link #close}. */
  public ByteBuffer texels() {
    return memory.buffer();
  }

  /** Returns such a view with an int for each texel, whose lowest byte is red. */
  public IntBuffer ints() {
    return texels().asIntBuffer();
  }

  /** Returns at most {@code count} rows, for native code. */
  public Texels rows(int first, int count) {
    return new Texels(memory.address(), width, height, 4 * width).part(0, first, width, count);
  }

  /** Returns whether every alpha is 255. */
  public boolean isOpaque() {
    return hasOnlyAlpha(255);
  }

  /** Returns whether every alpha is 0. */
  public boolean isTransparent() {
    return hasOnlyAlpha(0);
  }

  private boolean hasOnlyAlpha(int alpha) {
    IntBuffer texels = ints();
    int[] row = new int[width];
    int differences = 0;
    for (int y = 0; y < height && differences >>> 24 == 0; y++) {
      texels.get(row);
      for (int texel : row) {
        differences |= texel ^ (alpha << 24);
      }
    }
    return differences >>> 24 == 0;
  }

  /** Changes each texel, as {@link #ints} has it. */
  public void replaceAll(IntUnaryOperator change) {
    IntBuffer texels = ints();
    for (int i = 0; i < texels.limit(); i++) {
      texels.put(i, change.applyAsInt(texels.get(i)));
    }
  }

  public void flipLeftToRight() {
    IntBuffer texels = ints();
    int[] row = new int[width];
    for (int y = 0; y < height; y++) {
      texels.get(y * width, row);
      for (int x = 0; x < width; x++) {
        texels.put(y * width + x, row[width - 1 - x]);
      }
    }
  }

  public void flipTopToBottom() {
    IntBuffer texels = ints();
    int[] upper = new int[width];
    int[] lower = new int[width];
    for (int top = 0, bottom = height - 1; top < bottom; top++, bottom--) {
      texels.get(top * width, upper).get(bottom * width, lower);
      texels.put(top * width, lower).put(bottom * width, upper);
    }
  }

  @Override
  public void close() {
    memory.close();
  }
}
