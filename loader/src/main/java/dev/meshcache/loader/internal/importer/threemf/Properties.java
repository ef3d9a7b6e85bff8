package dev.meshcache.loader.internal.importer.threemf;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Material;
import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.Decimals;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The materials, colours and textures of a 3MF file. Colours are kept in linear light. */
final class Properties {
  static final int NO_MATERIAL = -1;

  /** The material of faces whose corners have the colours. */
  static final int VERTEX_COLORS = 0;

  /** What {@link #index} gives for what is no index. */
  static final int INVALID = Integer.MAX_VALUE;

  private static final Pattern COLOR = Pattern.compile("#?(\\p{XDigit}{6}(?:\\p{XDigit}{2})?)");
  private static final String MISSING = "layers or mixtures refer to properties that are not there";

  /** The elements that are read, each with the name of its entries. */
  private static final Map<String, String> CHILDREN =
      Map.of(
          "texture2d",
          "",
          "basematerials",
          "base",
          "colorgroup",
          "color",
          "texture2dgroup",
          "tex2coord",
          "compositematerials",
          "composite",
          "multiproperties",
          "multi");

  private static final int ENTRY_BYTES = 512;
  private static final double[] LINEAR = linear();

  final ValueList colors;
  final ValueList uvs;
  private final ZipArchive archive;
  private final ParserBudget budget;
  private final Warnings warnings;
  private final Map<Id, PropertyGroup> groups = new HashMap<>();
  private final Map<Id, Texture2d> textures = new HashMap<>();
  private final List<Function<TextureSet, Material>> materials =
      new ArrayList<>(List.of(unused -> MaterialSet.WHITE));

  /** Reads the groups that lie further on in the current part. */
  Runnable lookAhead = () -> {};

  private record Id(String part, int number) {}

  /** Reads a child of a group's element. */
  private interface Entries {
    void add(Map<String, String> attributes);
  }

  Properties(Workspace workspace, ZipArchive archive, ParserBudget budget, Warnings warnings) {
    this.archive = archive;
    this.budget = budget;
    this.warnings = warnings;
    colors = new ValueList(workspace, 4, false);
    uvs = new ValueList(workspace, 2, false);
  }

  static int index(double number) {
    return number >= 0 && number == Math.rint(number) ? (int) number : INVALID;
  }

  static int index(@Nullable String text) {
    return text == null ? INVALID : index(Decimals.parse(text));
  }

  /** Returns a group that a face refers to, and warns of what it loses. */
  @Nullable PropertyGroup use(String part, int id) {
    PropertyGroup group = groups.get(new Id(part, id));
    if (group == null) {
      lookAhead.run();
      group = groups.get(new Id(part, id));
    }
    if (group != null && !group.losses.isEmpty()) {
      group.losses.forEach(warnings::once);
    }
    return group;
  }

  Material material(int number, TextureSet into) {
    return materials.get(Math.max(VERTEX_COLORS, number)).apply(into);
  }

  /** Reads the element at a tag, with its children, if it is a property group or a texture. */
  void read(String part, XmlTags tags, Function<XmlTags, Map<String, String>> attributesOf) {
    String element = tags.name().substring(tags.name().indexOf(':') + 1);
    String child = CHILDREN.get(element);
    if (child == null) {
      return;
    }
    budget.spend(ENTRY_BYTES);
    Map<String, String> attributes = attributesOf.apply(tags);
    Id id = new Id(part, index(attributes.get("id")));
    if (child.isEmpty()) {
      Texture2d texture = new Texture2d(attributes, materials.size(), archive);
      textures.put(id, texture);
      materials.add(texture::toMaterial);
      return;
    }
    PropertyGroup group = new PropertyGroup();
    if (attributes.containsKey("displaypropertiesid")) {
      group.losses.add("display properties, such as gloss and translucency, are not read");
    }
    Consumer<XmlTags> add =
        switch (child) {
          case "tex2coord" -> coordinates(group, part, attributes);
          case "color" -> colorGroup(group);
          case "base" -> entry(baseMaterials(group), attributesOf);
          case "composite" -> entry(composites(group, part, attributes), attributesOf);
          default -> entry(multis(group, part, attributes), attributesOf);
        };
    boolean open = !tags.closes();
    while (open && tags.next()) {
      if (tags.opens() && tags.is(child)) {
        add.accept(tags);
        group.count++;
      }
      open = !tags.is(element);
    }
    groups.put(id, group);
  }

  private static Consumer<XmlTags> entry(
      Entries entries, Function<XmlTags, Map<String, String>> attributesOf) {
    return tags -> entries.add(attributesOf.apply(tags));
  }

  private Consumer<XmlTags> colorGroup(PropertyGroup group) {
    group.firstColor = colors.count();
    return tags -> {
      String color = null;
      while (tags.nextAttribute()) {
        color = tags.attributeIs("color") ? tags.value() : color;
      }
      colors.add(color(color, group), 0);
    };
  }

  private Consumer<XmlTags> coordinates(PropertyGroup group, String part, Map<String, String> of) {
    Texture2d texture = textures.get(new Id(part, index(of.get("texid"))));
    if (texture == null) {
      group.losses.add("triangles refer to a texture that is not there, and are white");
    }
    group.texture = texture;
    group.firstUv = uvs.count();
    double[] uv = new double[2];
    return tags -> {
      Arrays.fill(uv, 0);
      while (tags.nextAttribute()) {
        int axis = tags.attributeIs("u") ? 0 : tags.attributeIs("v") ? 1 : -1;
        if (axis >= 0) {
          uv[axis] = tags.number();
          if (Double.isNaN(uv[axis])) {
            throw tags.problem("a texture coordinate is no number");
          }
          if (texture != null && texture.endsBefore(axis, uv[axis])) {
            group.losses.add("a texture with the tile style none is clamped at its edges");
          }
        }
      }
      uvs.add(uv, 0);
    };
  }

  private Entries baseMaterials(PropertyGroup group) {
    group.firstColor = colors.count();
    group.firstMaterial = materials.size();
    return base -> {
      double[] color = color(base.get("displaycolor"), group);
      if (color[3] == 0) {
        group.losses.add("a base material with an alpha of 0 would be invisible; it is opaque");
        color[3] = 1;
      }
      addMaterial(base.getOrDefault("name", ""), color);
    };
  }

  /** A composite looks like its base materials, mixed in its proportions. */
  private Entries composites(PropertyGroup group, String part, Map<String, String> of) {
    PropertyGroup bases = groups.get(new Id(part, index(of.get("matid"))));
    int[] indices =
        Arrays.stream(Lists.numbers(of.get("matindices"))).mapToInt(Properties::index).toArray();
    if (bases == null
        || !bases.hasMaterials()
        || indices.length == 0
        || Arrays.stream(indices).anyMatch(index -> index >= bases.count)) {
      return missing(group);
    }
    group.losses.addAll(bases.losses);
    group.firstColor = colors.count();
    group.firstMaterial = materials.size();
    double[] equal = new double[indices.length];
    Arrays.fill(equal, 1);
    double[] even = requireNonNull(mix(bases, indices, equal));
    return composite -> {
      double[] mixed = mix(bases, indices, Lists.numbers(composite.get("values")));
      addMaterial("", mixed == null ? even : mixed);
    };
  }

  /** Returns null if the shares add up to nothing. */
  private double @Nullable [] mix(PropertyGroup bases, int[] indices, double[] shares) {
    double[] sum = new double[4];
    double total = 0;
    for (int i = 0; i < Math.min(indices.length, shares.length); i++) {
      double share = shares[i] > 0 && shares[i] < Float.MAX_VALUE ? shares[i] : 0;
      for (int channel = 0; channel < sum.length; channel++) {
        sum[channel] += share * colors.get(bases.firstColor + indices[i], channel);
      }
      total += share;
    }
    double whole = total;
    return total == 0 ? null : Arrays.stream(sum).map(channel -> channel / whole).toArray();
  }

  private Entries multis(PropertyGroup group, String part, Map<String, String> of) {
    List<PropertyGroup> members = new ArrayList<>();
    for (double id : Lists.numbers(of.get("pids"))) {
      PropertyGroup member = groups.get(new Id(part, index(id)));
      if (member == null) {
        return missing(group);
      }
      members.add(member);
    }
    Layers layers = new Layers(group, members, Lists.words(of.get("blendmethods")));
    group.firstColor = colors.count();
    group.firstUv = uvs.count();
    return multi -> {
      if (!layers.add(Lists.numbers(multi.get("pindices")), colors, uvs)) {
        group.losses.add(MISSING);
      }
    };
  }

  private static Entries missing(PropertyGroup group) {
    group.losses.add(MISSING);
    return entry -> {};
  }

  private void addMaterial(String name, double[] color) {
    budget.spend(ENTRY_BYTES);
    colors.add(color, 0);
    List<Float> factor = Arrays.stream(color).mapToObj(channel -> (float) channel).toList();
    materials.add(unused -> MaterialSet.plain(name, factor, null));
  }

  /** Reads {@code #RRGGBB} in sRGB, with or without {@code AA}. */
  private static double[] color(@Nullable String text, PropertyGroup group) {
    double[] color = {1, 1, 1, 1};
    Matcher found = COLOR.matcher(text == null ? "" : text.strip());
    if (!found.matches()) {
      group.losses.add("a colour that is not #RRGGBB or #RRGGBBAA is taken as white");
      return color;
    }
    byte[] bytes = HexFormat.of().parseHex(found.group(1));
    for (int i = 0; i < bytes.length; i++) {
      color[i] = i < 3 ? LINEAR[bytes[i] & 0xFF] : (bytes[i] & 0xFF) / 255.0;
    }
    return color;
  }

  private static double[] linear() {
    return IntStream.range(0, 256)
        .mapToDouble(level -> level / 255.0)
        .map(v -> v <= 0.04045 ? v / 12.92 : StrictMath.pow((v + 0.055) / 1.055, 2.4))
        .toArray();
  }
}
