package dev.meshcache.benchmarks.parsers;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lwjgl.stb.STBImage;

/**
 * A parser followed by stb_image, as a small engine loads a level. It makes no mipmaps, decodes a
 * file that many models name once, and passes over what stb_image does not read, such as KTX2.
 */
public final class StbParser implements Parser {
  private final Path root;
  private final Parser parser;
  private final Set<File> seen = new HashSet<>();
  private final List<ByteBuffer> images = new ArrayList<>();

  StbParser(Path root, Parser parser) {
    this.root = root;
    this.parser = parser;
  }

  @Override
  public Object read(String file) throws Exception {
    Object model = parser.read(file);
    parser.findImages(model, root.resolve(file), this);
    return model;
  }

  /** Decodes the file that a model names, from {@code bytes} if the parser has read it. */
  void decodeOnce(Path model, String reference, @Nullable ByteBuffer bytes) throws IOException {
    File file =
        new File(model.toFile().getParent(), reference.replace("%20", " ")).getCanonicalFile();
    if (!file.isFile() || !seen.add(file)) {
      return;
    }
    if (bytes != null) {
      decode(bytes);
    } else {
      keep(STBImage.stbi_load(file.getPath(), new int[1], new int[1], new int[1], 4));
    }
  }

  void decode(ByteBuffer bytes) {
    ByteBuffer direct =
        bytes.isDirect() ? bytes : ByteBuffer.allocateDirect(bytes.remaining()).put(bytes).flip();
    keep(STBImage.stbi_load_from_memory(direct, new int[1], new int[1], new int[1], 4));
  }

  private void keep(@Nullable ByteBuffer texels) {
    if (texels != null) {
      images.add(texels);
    }
  }

  public int imageCount() {
    return images.size();
  }

  @Override
  public void collect(Object model, Triangles triangles) {
    parser.collect(model, triangles);
  }

  @Override
  public void release() {
    parser.release();
    images.forEach(STBImage::stbi_image_free);
    images.clear();
    seen.clear();
  }
}
