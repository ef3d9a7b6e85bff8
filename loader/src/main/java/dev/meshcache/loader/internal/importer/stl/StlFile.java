package dev.meshcache.loader.internal.importer.stl;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.Locale;

/** Tells binary STL from text, which both may start with "solid", and reads either. */
public final class StlFile {
  private static final int SNIFFED_BYTES = 4096;

  private StlFile() {}

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    return BinaryStl.claimedBytes(bytes) != bytes.limit() && isText(bytes)
        ? TextStl.read(source, Encodings.utf8(bytes))
        : BinaryStl.read(source, bytes);
  }

  private static boolean isText(ByteBuffer bytes) {
    ByteBuffer head = Encodings.utf8(bytes.slice(0, Math.min(bytes.limit(), SNIFFED_BYTES)));
    String start = Encodings.name(head).toLowerCase(Locale.ROOT);
    return start.contains("endloop") || (start.indexOf('\0') < 0 && start.contains("solid"));
  }
}
