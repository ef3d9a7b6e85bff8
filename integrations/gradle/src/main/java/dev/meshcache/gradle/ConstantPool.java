package dev.meshcache.gradle;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the start of a class file, as section 4.4 of the JVM's specification describes it. Unlike a
 * bytecode library, it refuses no class for being newer than itself.
 */
final class ConstantPool {
  private static final int MAGIC_AND_VERSION_BYTES = 8;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int METHOD_HANDLE = 15;
  private static final int METHOD_TYPE = 16;
  private static final int MODULE = 19;
  private static final int PACKAGE = 20;

  private ConstantPool() {}

  /** Returns the classes that a class extends, makes, calls or reads, as in {@code game/Mesh}. */
  static List<String> classNames(byte[] classFile) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
    in.skipNBytes(MAGIC_AND_VERSION_BYTES);
    String[] texts = new String[in.readUnsignedShort()];
    List<Integer> classes = new ArrayList<>();
    int slot = 1;
    while (slot < texts.length) {
      int tag = in.readUnsignedByte();
      switch (tag) {
        case UTF8 -> texts[slot] = in.readUTF();
        case CLASS -> classes.add(in.readUnsignedShort());
        case STRING, METHOD_TYPE, MODULE, PACKAGE -> in.skipNBytes(2);
        case METHOD_HANDLE -> in.skipNBytes(3);
        case LONG, DOUBLE -> in.skipNBytes(8);
        default -> in.skipNBytes(4);
      }
      slot += tag == LONG || tag == DOUBLE ? 2 : 1;
    }
    return classes.stream().map(index -> texts[index]).toList();
  }
}
