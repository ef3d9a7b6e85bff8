package dev.meshcache.loader.internal.importer.ply;

import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.LineReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The header of a PLY file: its encoding, its elements and its texture. */
final class PlyHeader {
  // The slots of the properties that are read. A position starts at 0.
  static final int NORMAL = 3;
  static final int UV = 6;
  static final int COLOR = 8;
  static final int ENDS = 12;
  static final int TEXTURE = 14;
  static final int SLOTS = 15;

  // The slots of lists.
  static final int INDEX_LIST = -2;
  static final int UV_LIST = -3;

  private static final int LINE_BYTES = 128;

  final List<Element> elements = new ArrayList<>();
  final List<String> textures = new ArrayList<>();

  /** What the properties hold that would show, but is not read. */
  final Set<String> losses = new LinkedHashSet<>();

  /** The order of binary data, or null for text. */
  @Nullable ByteOrder order;

  /** A number type, with the value that stands for full intensity in a colour. */
  enum Type {
    INT8(1, 255),
    UINT8(1, 255),
    INT16(2, 32767),
    UINT16(2, 65535),
    INT32(4, 255),
    UINT32(4, 255),
    INT64(8, 255),
    FLOAT32(4, 1),
    FLOAT64(8, 1);

    final int bytes;
    final float full;

    Type(int bytes, float full) {
      this.bytes = bytes;
      this.full = full;
    }

    double read(ByteBuffer data) {
      return switch (this) {
        case INT8 -> data.get();
        case UINT8 -> data.get() & 0xFF;
        case INT16 -> data.getShort();
        case UINT16 -> data.getChar();
        case INT32 -> data.getInt();
        case UINT32 -> (double) Integer.toUnsignedLong(data.getInt());
        case INT64 -> (double) data.getLong();
        case FLOAT32 -> data.getFloat();
        case FLOAT64 -> data.getDouble();
      };
    }
  }

  /** A value, or a list of values if it has a {@code lengthType}. */
  record Property(@Nullable Type lengthType, Type type, int slot) {}

  record Element(String name, long count, List<Property> properties) {
    boolean hasSlot(int slot) {
      return properties.stream().anyMatch(property -> property.slot() == slot);
    }
  }

  /** Reads up to and including {@code end_header}. */
  PlyHeader(LineReader lines, ParserBudget budget) {
    if (!lines.next() || !lines.is(0, "ply")) {
      throw new IllegalArgumentException("does not start with \"ply\"");
    }
    while (lines.next()) {
      budget.spend(LINE_BYTES);
      if (lines.is(0, "end_header")) {
        return;
      } else if (lines.is(0, "format")) {
        order =
            switch (lines.keyword(1)) {
              case "ascii" -> null;
              case "binary_little_endian" -> ByteOrder.LITTLE_ENDIAN;
              case "binary_big_endian" -> ByteOrder.BIG_ENDIAN;
              default -> throw lines.problem("unknown format " + lines.quoted(1));
            };
      } else if (lines.is(0, "element")) {
        elements.add(new Element(lines.keyword(1), lines.count(2), new ArrayList<>()));
      } else if (lines.is(0, "property")) {
        if (elements.isEmpty()) {
          throw lines.problem("a property comes before any element");
        }
        elements.get(elements.size() - 1).properties().add(property(lines));
        noteLoss(lines);
      } else if (lines.is(0, "comment") && lines.is(1, "texturefile") && lines.words() > 2) {
        textures.add(lines.rest(2));
      }
    }
    throw new IllegalArgumentException("is cut short: the header has no \"end_header\"");
  }

  /** Returns the element with this name, which is empty if the file has none. */
  Element element(String name) {
    return elements.stream()
        .filter(element -> element.name().equals(name))
        .findFirst()
        .orElse(new Element(name, 0, List.of()));
  }

  private void noteLoss(LineReader lines) {
    if (lines.is(1, "list") && lines.is(4, "color")) {
      losses.add("the colours of corners are not read");
    } else if (lines.is(2, "rgb") || lines.is(2, "rgba")) {
      losses.add("colours that are packed into one property are not read");
    } else if (lines.is(2, "f_dc_0")) {
      losses.add("Gaussian splats become points, without their size, opacity and harmonics");
    }
  }

  private static Property property(LineReader lines) {
    if (lines.is(1, "list")) {
      String name = lines.keyword(4);
      int slot =
          name.startsWith("vertex_ind") ? INDEX_LIST : name.equals("texcoord") ? UV_LIST : -1;
      return new Property(type(lines, 2), type(lines, 3), slot);
    }
    return new Property(null, type(lines, 1), slot(lines.keyword(2)));
  }

  private static int slot(String name) {
    return switch (name) {
      case "x" -> 0;
      case "y" -> 1;
      case "z" -> 2;
      case "nx", "normal_x" -> NORMAL;
      case "ny", "normal_y" -> NORMAL + 1;
      case "nz", "normal_z" -> NORMAL + 2;
      case "s", "u", "tx", "texture_u", "texture_s" -> UV;
      case "t", "v", "ty", "texture_v", "texture_t" -> UV + 1;
      case "red", "r", "diffuse_red" -> COLOR;
      case "green", "g", "diffuse_green" -> COLOR + 1;
      case "blue", "b", "diffuse_blue" -> COLOR + 2;
      case "alpha", "a", "diffuse_alpha" -> COLOR + 3;
      case "vertex1" -> ENDS;
      case "vertex2" -> ENDS + 1;
      case "texnumber" -> TEXTURE;
      default -> -1;
    };
  }

  private static Type type(LineReader lines, int word) {
    return switch (lines.keyword(word)) {
      case "char", "int8" -> Type.INT8;
      case "uchar", "uint8" -> Type.UINT8;
      case "short", "int16" -> Type.INT16;
      case "ushort", "uint16" -> Type.UINT16;
      case "int", "int32" -> Type.INT32;
      case "uint", "uint32" -> Type.UINT32;
      case "int64", "uint64" -> Type.INT64;
      case "float", "float32" -> Type.FLOAT32;
      case "double", "float64" -> Type.FLOAT64;
      default -> throw lines.problem("unknown number type " + lines.quoted(word));
    };
  }
}
