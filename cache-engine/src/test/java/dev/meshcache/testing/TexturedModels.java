package dev.meshcache.testing;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Models with textures, for the tests of engines. */
public final class TexturedModels {
  private static final int SIDE = 1024;
  private static final int DDS_HEADER_BYTES = 128;
  // Two equal end points of pure green, and indices of 0.
  private static final long GREEN_BLOCK = 0x07E007E0L;

  private TexturedModels() {}

  public static boolean inCorpus() {
    return !System.getProperty("meshcache.corpus", "").isBlank();
  }

  /** Returns the corpus's textured models, or without a corpus the samples. */
  public static Path folder() {
    return inCorpus() ? Corpus.root().resolve("textured") : Corpus.home().resolve("samples");
  }

  /** Writes an upright square with a green BC1 texture, whose chain ends after a few levels. */
  public static Path writeShortChain(Path folder, int levels) throws IOException {
    String name = "chain" + levels;
    int blocks = 0;
    for (int level = 0; level < levels; level++) {
      blocks += (SIDE / 4 >> level) * (SIDE / 4 >> level);
    }
    ByteBuffer dds =
        ByteBuffer.allocate(DDS_HEADER_BYTES + blocks * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    // The header's size, its flags, height, width, level 0's bytes, depth and levels.
    dds.put("DDS ".getBytes(StandardCharsets.US_ASCII)).putInt(124).putInt(0xA1007);
    dds.putInt(SIDE).putInt(SIDE).putInt(SIDE * SIDE / 2).putInt(0).putInt(levels);
    dds.position(76).putInt(32).putInt(4).put("DXT1".getBytes(StandardCharsets.US_ASCII));
    dds.putInt(108, 0x401008).position(DDS_HEADER_BYTES);
    while (dds.hasRemaining()) {
      dds.putLong(GREEN_BLOCK);
    }
    Files.write(folder.resolve(name + ".dds"), dds.array());
    Files.writeString(
        folder.resolve(name + ".mtl"), "newmtl a\nKd 1 1 1\nmap_Kd " + name + ".dds\n");
    return Files.writeString(
        folder.resolve(name + ".obj"),
        """
        mtllib %s.mtl
        usemtl a
        v 0 0 0
        v 1 0 0
        v 1 1 0
        v 0 1 0
        vt 0 0
        vt 1 0
        vt 1 1
        vt 0 1
        f 1/1 2/2 3/3 4/4
        """
            .formatted(name));
  }
}
