package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Material;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.Sampler;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the common profile of a material's effect, which is Phong's, into metallic-roughness. */
final class Effect {
  private static final double GREY = 0.6;
  private static final double SHININESS = 10;

  /** Before 7.1, SketchUp's transparency says how clear a surface is. */
  private static final Pattern EARLY_SKETCHUP = Pattern.compile("Google SketchUp ([1-6]\\.|7\\.0)");

  /** The links from a texture to its image: a sampler, and in Collada 1.4 a surface. */
  private static final int LINKS = 2;

  private final Document document;
  private final TextureSet textures;
  private final ToIntFunction<String> uvSets;
  private final Map<String, Element> fields;
  private final Map<String, Element> params = new HashMap<>();

  /** The images that the material gives to samplers, in Collada 1.5. */
  private final Map<String, Element> chosenImages = new HashMap<>();

  Effect(Document document, TextureSet textures, Element material, ToIntFunction<String> uvSets) {
    this.document = document;
    this.textures = textures;
    this.uvSets = uvSets;
    document.visit(material);
    Element instance = material.child("instance_effect");
    Element effect = document.find("effect", instance.get("url"));
    Element common = effect.child("profile_COMMON");
    if (!common.exists()) {
      document.warnings.once(
          "material \"" + material.name() + "\" is grey: it has no effect in the common profile");
    }
    fields = document.fields(common);
    for (Element extra : effect.children("extra")) {
      document.fields(extra).forEach(fields::putIfAbsent);
    }
    for (List<Element> scope : List.of(document.visit(effect), document.descendants(common))) {
      scope.stream().filter(each -> each.is("newparam")).forEach(p -> params.put(p.get("sid"), p));
    }
    for (Element param : document.visit(instance)) {
      if (param.child("sampler_image").exists()) {
        chosenImages.put(param.get("ref"), param.child("sampler_image"));
      } else if (param.is("setparam")) {
        params.put(param.get("ref"), param);
      }
    }
  }

  Material toMaterial(String name) {
    TextureRef base = texture("diffuse");
    TextureRef normal = texture("bump");
    // A texture of ambient light is a light map, unless it only repeats the diffuse one.
    TextureRef ambient = texture("ambient");
    TextureRef occlusion = Objects.equals(ambient, base) ? null : ambient;
    TextureRef glow = texture("emission");
    TextureRef mask = texture("transparent");
    TextureRef specular = texture("specular");
    double unstated = field("constant").exists() ? 0 : GREY;
    List<Float> color = base != null ? List.of(1f, 1f, 1f, 1f) : color("diffuse", unstated);
    float opacity = opacity(name, mask != null);
    // Writers leave a colour's alpha at 0 where they mean nothing by it.
    float alpha = opacity < 1 || color.get(3) == 0 ? opacity : color.get(3);
    List<String> maps = new ArrayList<>();
    if (mask != null) {
      maps.add("\"opacity\":" + mask.texture());
    }
    if (specular != null) {
      maps.add("\"specular\":" + specular.texture());
    }
    String extras = maps.isEmpty() ? null : "{\"textures\":{" + String.join(",", maps) + "}}";
    return new Material(
        new Metadata(name, null, extras),
        List.of(color.get(0), color.get(1), color.get(2), alpha),
        base,
        0,
        MaterialSet.roughness((float) document.number(value("shininess"), SHININESS)),
        null,
        normal,
        occlusion,
        glow,
        color("emission", glow != null ? 1 : 0).subList(0, 3),
        alpha < 1 || mask != null ? AlphaMode.BLEND : AlphaMode.OPAQUE,
        0.5f,
        flag(fields.get("double_sided"), false),
        Metadata.NONE);
  }

  /** A colour and a factor say how opaque a surface is, or in the modes of ZERO how clear. */
  private float opacity(String name, boolean masked) {
    String mode = field("transparent").get("opaque");
    boolean inverted = mode.endsWith("_ZERO");
    double factor = document.number(value("transparency"), 1);
    if (factor < 0 || factor > 1 || (masked && inverted)) {
      return 1;
    }
    if (factor == 0 && !inverted) {
      document.warnings.once(
          "transparency",
          () ->
              "a transparency of 0 would make material \""
                  + name
                  + "\" invisible; it and its like are taken as opaque, as exporters mean it");
      return 1;
    }
    if (factor < 1 && mode.isEmpty() && EARLY_SKETCHUP.matcher(document.tool).lookingAt()) {
      return (float) (1 - factor);
    }
    List<Float> color = color("transparent", inverted ? 0 : 1);
    double luminance = 0.212671 * color.get(0) + 0.715160 * color.get(1) + 0.072169 * color.get(2);
    double share = factor * (mode.startsWith("RGB") ? luminance : color.get(3));
    return MaterialSet.clamp((float) (inverted ? 1 - share : share));
  }

  private Element field(String name) {
    return fields.getOrDefault(name, Element.NONE);
  }

  /** Returns the element that holds a field's numbers, which may be a parameter's. */
  private Element value(String name) {
    Element field = field(name);
    Element holder = params.getOrDefault(field.child("param").get("ref"), field);
    document.visit(holder);
    return holder
        .child("color")
        .or(holder.child("float"))
        .or(holder.child("float4"))
        .or(holder.child("float3"));
  }

  private List<Float> color(String name, double grey) {
    return Arrays.stream(document.numbers(value(name), grey, grey, grey, 1))
        .mapToObj(value -> Double.isNaN(value) ? 0 : MaterialSet.clamp((float) value))
        .toList();
  }

  private boolean flag(@Nullable Element element, boolean otherwise) {
    String text = document.text(element);
    return text.isEmpty() ? otherwise : text.equals("1") || text.equalsIgnoreCase("true");
  }

  private @Nullable TextureRef texture(String slot) {
    Element texture = field(slot).child("texture");
    if (!texture.exists()) {
      return null;
    }
    if (field(slot).children("texture").size() > 1) {
      document.warnings.once("of textures that lie on top of each other, only the first is kept");
    }
    Map<String, Element> settings = document.fields(texture);
    String link = texture.get("texture");
    for (int i = 0; i < LINKS && params.containsKey(link); i++) {
      Map<String, Element> param = document.fields(params.get(link));
      param.forEach(settings::putIfAbsent);
      Element image = chosenImages.getOrDefault(link, param.get("instance_image"));
      link =
          image != null
              ? image.get("url")
              : document.text(param.getOrDefault("source", param.get("init_from")));
    }
    Sampler sampler =
        new Sampler(Metadata.NONE, 0, 0, wrap(settings, "s", "U"), wrap(settings, "t", "V"));
    int number = Images.add(document, textures, link, sampler);
    if (number < 0) {
      return null;
    }
    Metadata placement =
        textures.transform(
            (float) document.number(settings.get("offsetU"), 0),
            (float) document.number(settings.get("offsetV"), 0),
            (float) document.number(settings.get("repeatU"), 1),
            (float) document.number(settings.get("repeatV"), 1),
            (float) document.number(settings.get("rotateUV"), 0));
    return new TextureRef(placement, number, uvSets.applyAsInt(texture.get("texcoord")), 1);
  }

  /** Reads a sampler's mode, or Maya's two flags for it. */
  private int wrap(Map<String, Element> settings, String axis, String mayaAxis) {
    String mode = document.text(settings.get("wrap_" + axis));
    boolean clamped = mode.equals("CLAMP") || mode.equals("BORDER");
    if (!flag(settings.get("wrap" + mayaAxis), !clamped)) {
      return TextureSet.CLAMP_TO_EDGE;
    }
    boolean mirrored = flag(settings.get("mirror" + mayaAxis), mode.startsWith("MIRROR"));
    return mirrored ? TextureSet.MIRRORED_REPEAT : TextureSet.REPEAT;
  }
}
