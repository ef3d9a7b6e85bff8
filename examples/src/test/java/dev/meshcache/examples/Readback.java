package dev.meshcache.examples;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL33C.GL_POINTS;
import static org.lwjgl.opengl.GL33C.GL_RGBA;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glDrawArrays;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetError;
import static org.lwjgl.opengl.GL33C.glGetTexImage;
import static org.lwjgl.opengl.GL33C.glUniform1i;
import static org.lwjgl.stb.STBImage.stbi_image_free;
import static org.lwjgl.stb.STBImage.stbi_load_from_memory;

import dev.meshcache.Image;
import dev.meshcache.Pixels;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.Pictures;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/**
 * A child JVM that uploads each distinct texture of a folder's models with each target, has the
 * driver decode all levels, and prints a {@link Result} for each: arguments are store and folder.
 */
final class Readback {
  /**
   * @param againstSource the PSNR of level 0, or NaN if stb_image cannot decode the source
   * @param againstRgba the PSNR of the smaller levels together, against those of {@code RGBA8}
   */
  record Result(TextureTarget target, long bytes, double againstSource, double againstRgba) {
    private static final String MARK = "texture ";

    static List<Result> allIn(String output) {
      return output
          .lines()
          .filter(line -> line.startsWith(MARK))
          .map(line -> line.split(" ", -1))
          .map(
              words ->
                  new Result(
                      TextureTarget.valueOf(words[1]),
                      Long.parseLong(words[2]),
                      Double.parseDouble(words[3]),
                      Double.parseDouble(words[4])))
          .toList();
    }

    void print() {
      System.out.println(MARK + target + " " + bytes + " " + againstSource + " " + againstRgba);
    }
  }

  private long squares;
  private long bytes;

  private Readback() {}

  @SuppressWarnings("try") // The window only has to be open.
  public static void main(String[] args) {
    Map<TextureTarget, List<List<Image>>> images = new EnumMap<>(TextureTarget.class);
    for (TextureTarget target : TextureTarget.values()) {
      ImportOptions options = ImportOptions.DEFAULT.withTextures(target);
      try (ModelCache cache = ModelCache.builder(Path.of(args[0])).importOptions(options).open()) {
        List<List<Image>> models = new ArrayList<>();
        cache
            .findModels(List.of(Path.of(args[1])))
            .forEach(file -> models.add(cache.loadModel(file).images()));
        images.put(target, models);
      }
    }
    List<List<Image>> sources = requireNonNull(images.remove(TextureTarget.SOURCE));
    Set<Long> seen = new HashSet<>();
    try (Window window = new Window(64, 64, false)) {
      // OpenGL refuses to draw while samplers of different types share a unit.
      Program program = new Program();
      glUniform1i(program.uniform("shadowMap"), 1);
      glUniform1i(program.uniform("jointMatrices"), 2);
      glBindVertexArray(glGenVertexArrays());
      for (int model = 0; model < sources.size(); model++) {
        // An image that is used in a second way comes after these.
        for (int i = 0; i < sources.get(model).size(); i++) {
          Pixels rgba = requireNonNull(images.get(TextureTarget.RGBA8).get(model).get(i).pixels());
          if (seen.add(rgba.contentId())) {
            ByteBuffer source = decode(sources.get(model).get(i));
            for (TextureTarget target : images.keySet()) {
              measure(target, images.get(target).get(model).get(i), source, rgba).print();
            }
            if (source != null) {
              stbi_image_free(source);
            }
          }
        }
      }
    }
  }

  private static @Nullable ByteBuffer decode(Image image) {
    try {
      return stbi_load_from_memory(image.bytes(), new int[1], new int[1], new int[1], 4);
    } finally {
      Reference.reachabilityFence(image);
    }
  }

  private static Result measure(
      TextureTarget target, Image image, @Nullable ByteBuffer source, Pixels rgba) {
    GpuTexture texture = new GpuTexture(image, false);
    // Mesa cannot read level 0 of ASTC back until the texture has been drawn with.
    glDrawArrays(GL_POINTS, 0, 1);
    Readback smaller = new Readback();
    for (int level = 1; level < rgba.levelCount(); level++) {
      smaller.compare(level, rgba.level(level));
    }
    Readback first = new Readback();
    if (source != null) {
      first.compare(0, source);
    }
    texture.delete();
    return new Result(
        target,
        texture.byteSize(),
        source == null ? Double.NaN : Pictures.psnr(first.squares, first.bytes),
        Pictures.psnr(smaller.squares, smaller.bytes));
  }

  /** Compares the colours of a level of the bound texture, wherever they can be seen. */
  private void compare(int level, ByteBuffer expected) {
    ByteBuffer actual = MemoryUtil.memCalloc(expected.remaining());
    glGetTexImage(GL_TEXTURE_2D, level, GL_RGBA, GL_UNSIGNED_BYTE, actual);
    if (glGetError() != 0) {
      throw new IllegalStateException("OpenGL refused level " + level);
    }
    int[] wanted = texels(expected);
    int[] got = texels(actual);
    MemoryUtil.memFree(actual);
    for (int i = 0; i < wanted.length; i++) {
      for (int shift = 0; shift < 24 && wanted[i] >>> 24 != 0; shift += 8) {
        int difference = (wanted[i] >> shift & 0xFF) - (got[i] >> shift & 0xFF);
        squares += difference * difference;
        bytes++;
      }
    }
  }

  private static int[] texels(ByteBuffer rgba) {
    int[] texels = new int[rgba.remaining() / Integer.BYTES];
    rgba.duplicate().order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(texels);
    return texels;
  }
}
