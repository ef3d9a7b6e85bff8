package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.util.Set;

/** Slicers save their helper shapes as plain meshes, and say what those are in a part of theirs. */
final class SlicerSettings {
  private static final String BAMBU = "Metadata/model_settings.config";
  private static final String PRUSA = "Metadata/Slic3r_PE_model.config";
  private static final Set<String> BAMBU_HELPERS =
      Set.of("negative_part", "modifier_part", "support_blocker", "support_enforcer");
  private static final Set<String> PRUSA_HELPERS =
      Set.of("NegativeVolume", "ParameterModifier", "SupportBlocker", "SupportEnforcer");
  private static final Set<String> CURA_HELPERS =
      Set.of("anti_overhang_mesh", "cutting_mesh", "infill_mesh", "support_mesh");
  private static final String WARNING =
      "a slicer's negative parts, modifiers and support blockers or enforcers are shown as solids";

  private SlicerSettings() {}

  static void warnOfHelpers(Resources resources) {
    if (has(resources, BAMBU, "subtype", BAMBU_HELPERS)
        || has(resources, PRUSA, "value", PRUSA_HELPERS)) {
      resources.warnings.once(WARNING);
    }
  }

  /** Cura says it in the object itself, by the name of a setting. */
  static void warnOfHelper(Resources resources, String setting) {
    if (CURA_HELPERS.contains(setting.replace("cura:", ""))) {
      resources.warnings.once(WARNING);
    }
  }

  private static boolean has(Resources resources, String part, String key, Set<String> values) {
    if (!resources.has(part)) {
      return false;
    }
    XmlTags tags = resources.xml(part);
    try {
      while (tags.next()) {
        while (tags.nextAttribute()) {
          if (tags.attributeIs(key) && values.contains(tags.value())) {
            return true;
          }
        }
      }
      return false;
    } catch (IllegalArgumentException malformed) {
      // The model does not depend on these settings.
      return false;
    }
  }
}
