package dev.meshcache.loader.internal.importer.obj;

import static java.util.Objects.requireNonNull;

import dev.meshcache.loader.internal.importer.prepared.DeclaredTexture;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the material libraries of an OBJ file into one, in plain form. */
final class MtlFile implements MaterialCorrections {
  private static final Map<String, String> COLORS = Map.of("kd", "Kd", "ke", "Ke");
  private static final Map<String, String> FACTORS =
      Map.of("ns", "Ns", "d", "d", "tr", "Tr", "pr", "Pr", "pm", "Pm");
  private static final Map<String, String> MAPS =
      Map.ofEntries(
          Map.entry("map_kd", "map_Kd"),
          Map.entry("map_ka", "map_Ka"),
          Map.entry("map_ks", "map_Ks"),
          Map.entry("map_ke", "map_Ke"),
          Map.entry("map_emissive", "map_Ke"),
          Map.entry("map_ns", "map_ns"),
          Map.entry("map_d", "map_d"),
          Map.entry("map_bump", "bump"),
          Map.entry("bump", "bump"),
          Map.entry("norm", "norm"),
          Map.entry("map_kn", "norm"),
          Map.entry("disp", "disp"),
          Map.entry("map_disp", "disp"),
          Map.entry("map_pr", "map_Pr"),
          Map.entry("map_pm", "map_Pm"));
  private static final Set<String> ONE_WORD_OPTIONS =
      Set.of(
          "-blendu",
          "-blendv",
          "-boost",
          "-cc",
          "-clamp",
          "-imfchan",
          "-texres",
          "-type",
          "-bm",
          "-colorspace");
  private static final Set<String> VECTOR_OPTIONS = Set.of("-o", "-s", "-t", "-mm");

  private static final Pattern SPACES = Pattern.compile("\\h+");

  private final SourceFiles source;
  private final ParserBudget budget;
  private final Set<String> libraries = new HashSet<>();

  /** The arguments of each statement of each material. */
  private final Map<String, Map<String, String>> materials = new LinkedHashMap<>();

  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> realNames = new HashMap<>();
  private final Map<String, DeclaredTexture> textures = new HashMap<>();
  private boolean libraryMissing;

  MtlFile(SourceFiles source, ParserBudget budget) {
    this.budget = budget;
    this.source = source;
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
      parse(name, new LineReader(Encodings.utf8(found), false));
    }
  }

  /** Returns the name under which Assimp knows a material. */
  String use(String name) {
    if (!materials.containsKey(key(name))) {
      if (!libraries.isEmpty() && !libraryMissing && !name.isEmpty() && !name.equals("(null)")) {
        source.warn("material " + name + " is in no material library");
      }
      define(name);
    }
    return requireNonNull(aliases.get(key(name)));
  }

  /** Returns the library. Faces before any {@code usemtl} get the material that it names last. */
  ByteBuffer finish(boolean choosesMaterials) {
    GrowingBuffer out = new GrowingBuffer(0).text("# Materials\n");
    materials.forEach(
        (name, statements) -> {
          if (statements.containsKey("d")) {
            statements.remove("Tr");
          }
          // Maya writes black for a colour that a texture replaces.
          String color = statements.getOrDefault("Kd", "0");
          if (statements.containsKey("map_Kd") && color.matches("[0. ]*")) {
            statements.put("Kd", " 1 1 1");
          }
          out.text("newmtl " + aliases.get(name) + "\n");
          statements.forEach((keyword, arguments) -> out.text(keyword + arguments + "\n"));
        });
    if (choosesMaterials || materials.size() != 1) {
      out.text("newmtl " + DEFAULT_NAME + "\n");
    }
    return out.bytes();
  }

  /** Returns the materials' own names, by those under which Assimp knows them. */
  Map<String, String> realNames() {
    return realNames;
  }

  @Override
  public @Nullable DeclaredTexture texture(String reported) {
    return textures.get(reported);
  }

  @Override
  public boolean textureMultipliesColor() {
    return true;
  }

  /** Exporters, Blender among them, write a normal map as the bump map. */
  @Override
  public boolean bumpMapIsNormalMap() {
    return true;
  }

  private Map<String, String> define(String name) {
    LimitChecks.count(source, materials.size() + 1L, "materials");
    budget.spend(materials.containsKey(key(name)) ? 0 : 2 * ParserBudget.MATERIAL);
    realNames.put(aliases.computeIfAbsent(key(name), n -> "material" + aliases.size()), name);
    return materials.computeIfAbsent(key(name), n -> new LinkedHashMap<>());
  }

  /** Names that look alike are alike, whichever system or editor saved each of the files. */
  private static String key(String name) {
    return SPACES.matcher(Normalizer.normalize(name, Normalizer.Form.NFC)).replaceAll(" ");
  }

  private void parse(String library, LineReader lines) {
    String folder = !isRelative(library) ? "" : library.replaceFirst("[^/\\\\]*$", "");
    Map<String, String> statements = new HashMap<>();
    boolean any = false;
    while (lines.next()) {
      String keyword = lines.keyword(0);
      if (keyword.equals("newmtl")) {
        statements = define(lines.rest(1));
        any = true;
        continue;
      }
      try {
        if (COLORS.containsKey(keyword)) {
          lines.dropComment();
          String red = number(lines, 1);
          String rest = lines.words() == 2 ? red + red : number(lines, 2) + number(lines, 3);
          statements.put(COLORS.get(keyword), red + rest);
        } else if (FACTORS.containsKey(keyword)) {
          lines.dropComment();
          statements.put(FACTORS.get(keyword), number(lines, lines.is(1, "-halo") ? 2 : 1));
        } else if (MAPS.containsKey(keyword) && lines.words() > 1) {
          statements.put(MAPS.get(keyword), readMap(lines, folder));
        }
      } catch (IllegalArgumentException e) {
        source.warn(library + ": " + e.getMessage());
      }
    }
    if (!any) {
      libraryMissing = true;
      source.warn("material library " + library + " defines no material");
    }
  }

  private String readMap(LineReader lines, String folder) {
    float[] offset = {0, 0, 0};
    float[] scale = {1, 1, 1};
    StringBuilder kept = new StringBuilder();
    int word = 1;
    while (word + 2 < lines.words()) {
      String option = lines.keyword(word);
      if (ONE_WORD_OPTIONS.contains(option)) {
        if (option.equals("-bm") || option.equals("-clamp")) {
          kept.append(' ').append(option);
          kept.append(
              option.equals("-bm") ? number(lines, word + 1) : " " + lines.keyword(word + 1));
        }
        word += 2;
      } else if (VECTOR_OPTIONS.contains(option)) {
        float[] values = option.equals("-o") ? offset : option.equals("-s") ? scale : new float[3];
        word++;
        for (int i = 0; i < 3 && word + 1 < lines.words() && isNumber(lines.word(word)); i++) {
          values[i] = (float) lines.decimal(word++);
        }
      } else {
        break;
      }
    }
    String path = unquoted(lines.rest(word));
    // Exporters mean the library's folder, but some mean the model's.
    if (!folder.isEmpty() && isRelative(path) && FileLookup.find(source, folder + path) != null) {
      path = folder + path;
    }
    String alias = "texture" + textures.size();
    textures.put(alias, new DeclaredTexture(path, offset[0], offset[1], scale[0], scale[1]));
    return kept + " " + alias;
  }

  private static boolean isRelative(String path) {
    return !path.startsWith("/") && !path.startsWith("\\") && !path.contains(":");
  }

  private static boolean isNumber(String word) {
    return word.matches("[-+]?[\\d.,]+([eE][-+]?\\d+)?");
  }

  private static String number(LineReader lines, int word) {
    float value = (float) lines.decimal(word);
    return " " + (Float.isFinite(value) ? value : 0);
  }

  private static String unquoted(String name) {
    return name.matches("\"[^\"]*\"") ? name.substring(1, name.length() - 1) : name;
  }
}
