package dev.meshcache.internal.format;

import java.util.List;

/**
 * Names that a document stores in one byte and that all models share on the heap. The indices are
 * part of the format: the list never changes within a version.
 */
final class CommonNames {
  static final List<String> ALL =
      List.of(
          "",
          "POSITION",
          "NORMAL",
          "TANGENT",
          "TEXCOORD_0",
          "TEXCOORD_1",
          "COLOR_0",
          "JOINTS_0",
          "WEIGHTS_0",
          "translation",
          "rotation",
          "scale",
          "weights",
          "input",
          "output",
          "inverseBindMatrices",
          "image/png",
          "image/jpeg");

  private CommonNames() {}
}
