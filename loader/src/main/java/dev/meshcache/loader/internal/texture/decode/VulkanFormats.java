package dev.meshcache.loader.internal.texture.decode;

import dev.meshcache.loader.internal.texture.blocks.BlockFormat;
import org.jspecify.annotations.Nullable;

/** The values of {@code VkFormat} that we decode. Of two, the second is the sRGB form. */
final class VulkanFormats {
  private VulkanFormats() {}

  static @Nullable StoredFormat find(int vkFormat) {
    if (vkFormat >= StoredFormat.Astc.FIRST && vkFormat <= StoredFormat.Astc.LAST) {
      return new StoredFormat.Astc(vkFormat);
    }
    return switch (vkFormat) {
      case 2 -> PlainFormat.of("abgr", 4);
      case 3 -> PlainFormat.of("argb", 4);
      case 4 -> PlainFormat.of("bgr", 5, 6, 5);
      case 5 -> PlainFormat.of("rgb", 5, 6, 5);
      case 6 -> PlainFormat.of("abgr", 1, 5, 5, 5);
      case 7 -> PlainFormat.of("argb", 1, 5, 5, 5);
      case 8 -> PlainFormat.of("bgra", 5, 5, 5, 1);
      case 9, 15 -> PlainFormat.of("r", 8);
      case 16, 22 -> PlainFormat.of("rg", 8);
      case 23, 29 -> PlainFormat.of("rgb", 8);
      case 30, 36 -> PlainFormat.of("bgr", 8);
      case 37, 43, 51, 57 -> PlainFormat.of("rgba", 8);
      case 44, 50 -> PlainFormat.of("bgra", 8);
      case 58 -> PlainFormat.of("bgra", 10, 10, 10, 2);
      case 64 -> PlainFormat.of("rgba", 10, 10, 10, 2);
      case 70 -> PlainFormat.of("r", 16);
      case 77 -> PlainFormat.of("rg", 16);
      case 84 -> PlainFormat.of("rgb", 16);
      case 91 -> PlainFormat.of("rgba", 16);
      case 131, 132 -> new StoredFormat.Bc(BlockFormat.BC1);
      case 133, 134 -> new StoredFormat.Bc(BlockFormat.BC1_ALPHA);
      case 135, 136 -> new StoredFormat.Bc(BlockFormat.BC2);
      case 137, 138 -> new StoredFormat.Bc(BlockFormat.BC3);
      case 139 -> new StoredFormat.Bc(BlockFormat.BC4);
      case 141 -> new StoredFormat.Bc(BlockFormat.BC5);
      case 145, 146 -> new StoredFormat.Bc(BlockFormat.BC7);
      default -> null;
    };
  }

  /** Names a format that {@link #find} lacks, for a message. */
  static String describe(int vkFormat) {
    String number = "VkFormat " + Integer.toUnsignedString(vkFormat);
    return switch (vkFormat) {
      case 76, 83, 90, 97, 100, 103, 106, 109, 122, 123 -> "floating-point texels (" + number + ")";
      case 143, 144 -> "BC6H blocks (" + number + ")";
      case 147, 148, 149, 150, 151, 152 -> "ETC2 blocks (" + number + ")";
      case 153, 154, 155, 156 -> "EAC blocks (" + number + ")";
      default -> number;
    };
  }
}
