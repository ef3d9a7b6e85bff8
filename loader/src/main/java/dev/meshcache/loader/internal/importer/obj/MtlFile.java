package dev.meshcache.loader.internal.importer.obj;

import dev.meshcache.Material;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The material libraries of an OBJ file, and the materials that it chooses from them. */
final class MtlFile {
  private static final Set<String> COLORS = Set.of("kd", "ke");
  private static final Set<String> FACTORS = Set.of("ns", "d", "tr", "pr", "pm");
  private static final Map<String, String> MAPS =
      Map.ofEntries(
          Map.entry("map_kd", "color"),
          Map.entry("map_ka", "ambient"),
          Map.entry("map_ks", "specular"),
          Map.entry("map_ke", "emissive"),
          Map.entry("map_emissive", "emissive"),
          Map.entry("map_ns", "shininess"),
          Map.entry("map_d", "opacity"),
          Map.entry("map_bump", "height"),
          Map.entry("bump", "height"),
          Map.entry("norm", "normal"),
          Map.entry("map_kn", "normal"),
          Map.entry("disp", "displacement"),
          Map.entry("map_disp", "displacement"),
          Map.entry("map_pr", "roughness"),
          Map.entry("map_pm", "metallic"));
  private static final Pattern SPACES = Pattern.compile("\\h+");

  private final SourceFiles source;
  private final ParserBudget budget;
  private final Set<String> libraries = new HashSet<>();

  private final Warnings warnings;
  private final Map<String, MtlMaterial> materials = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> chosen = new ArrayList<>();
  private boolean libraryMissing;

  MtlFile(SourceFiles source, ParserBudget budget) {
    this.budget = budget;
    this.source = source;
    this.warnings = new Warnings(source);
  }

  /** Reads the libraries of one statement: a name with spaces, or several names. */
  void read(String names) {
    if (names.isEmpty() || !libraries.add(names)) {
      return;
    }
    LimitChecks.count(source, libraries.size(), "material libraries");
    String name = unquoted(names);
    ByteBuffer found = FileLookup.find(source, name);
    String[] several = names.split("(?i)(?<=\\.mtl\"?)\\s+");
    if (found == null && several.length > 1) {
      Arrays.stream(several).forEach(this::read);
      return;
    }
    if (found == null) {
      // People rename the two files together, and leave the reference as it was.
      String model = source.name().replaceAll("(?s).*[/\\\\]", "");
      String beside = model.replaceFirst("\\.[^.]*$", "") + ".mtl";
      found = beside.equals(name) ? null : source.find(beside);
      source.warn(
          "material library "
              + name
              + " was not found"
              + (found == null ? "" : "; used " + beside + " instead"));
      libraryMissing |= found == null;
      name = beside;
    }
    if (found != null) {
      parse(name, new LineReader(Encodings.utf8(found), false, budget));
    }
  }

  /** Returns a number for a material, whose library may be named later. */
  int choose(String name) {
    int number = numbers.computeIfAbsent(key(name), added -> chosen.size());
    if (number == chosen.size()) {
      LimitChecks.count(source, number + 1L, "materials");
      budget.spend(ParserBudget.OBJECT);
      chosen.add(name);
    }
    return number;
  }

  boolean anyHasTexture() {
    return materials.values().stream().anyMatch(material -> material.maps.containsKey("color"));
  }

  /** Takes -1 for faces before any choice. A file that never chooses has its only material. */
  Material convert(int number, TextureSet textures) {
    if (number < 0) {
      return chosen.isEmpty() && materials.size() == 1
          ? materials.values().iterator().next().convert(textures, warnings)
          : MaterialSet.WHITE;
    }
    String name = chosen.get(number);
    MtlMaterial material = materials.get(key(name));
    if (material == null) {
      if (!libraries.isEmpty() && !libraryMissing && !name.isEmpty() && !name.equals("(null)")) {
        source.warn("material " + name + " is in no material library");
      }
      material = new MtlMaterial(name);
    }
    return material.convert(textures, warnings);
  }

  private MtlMaterial define(String name) {
    LimitChecks.count(source, materials.size() + 1L, "materials");
    budget.spend(materials.containsKey(key(name)) ? 0 : ParserBudget.OBJECT);
    return materials.computeIfAbsent(key(name), added -> new MtlMaterial(name));
  }

  /** Names that look alike are alike, whichever system or editor saved each of the files. */
  private static String key(String name) {
    return SPACES.matcher(Normalizer.normalize(name, Normalizer.Form.NFC)).replaceAll(" ");
  }

  private void parse(String library, LineReader lines) {
    String folder = !isRelative(library) ? "" : library.replaceFirst("[^/\\\\]*$", "");
    MtlMaterial material = new MtlMaterial("");
    boolean any = false;
    while (lines.next()) {
      String keyword = lines.keyword(0);
      if (keyword.equals("newmtl")) {
        material = define(lines.rest(1));
        any = true;
        continue;
      }
      try {
        if (COLORS.contains(keyword)) {
          lines.dropComment();
          int step = lines.words() == 2 ? 0 : 1;
          material.colors.put(
              keyword,
              List.of(channel(lines, 1), channel(lines, 1 + step), channel(lines, 1 + 2 * step)));
        } else if (FACTORS.contains(keyword)) {
          lines.dropComment();
          material.factors.put(keyword, MtlMap.number(lines, lines.is(1, "-halo") ? 2 : 1));
        } else if (MAPS.containsKey(keyword) && lines.words() > 1) {
          material.maps.put(MAPS.get(keyword), new MtlMap(lines, name -> locate(folder, name)));
        }
      } catch (IllegalArgumentException e) {
        budget.spend(ParserBudget.OBJECT);
        source.warn(library + ": " + e.getMessage());
      }
    }
    if (!any) {
      libraryMissing = true;
      source.warn("material library " + library + " defines no material");
    }
  }

  /** Exporters mean the library's folder, but some mean the model's. */
  private String locate(String folder, String name) {
    String path = unquoted(name);
    return !folder.isEmpty() && isRelative(path) && FileLookup.find(source, folder + path) != null
        ? folder + path
        : path;
  }

  private static boolean isRelative(String path) {
    return !path.startsWith("/") && !path.startsWith("\\") && !path.contains(":");
  }

  private static float channel(LineReader lines, int word) {
    return MaterialSet.clamp(MtlMap.number(lines, word));
  }

  private static String unquoted(String name) {
    return name.matches("\"[^\"]*\"") ? name.substring(1, name.length() - 1) : name;
  }
}
