package dev.meshcache.gdx;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.attributes.BlendingAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.ColorAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.FloatAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.IntAttribute;
import com.badlogic.gdx.graphics.g3d.attributes.TextureAttribute;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.JsonValue;
import dev.meshcache.Material.AlphaMode;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.Model;
import dev.meshcache.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the materials that a model draws with into the attributes of libGDX's default shader. */
final class Materials {
  /** A material, and what it asks of a mesh: texture coordinates by unit, and normals if lit. */
  record Look(Material material, List<UvMapping> uvs, boolean lit) {}

  private record Slot(int texture, UvMapping mapping) {}

  // The shader discards alpha that equals the cutoff, which glTF keeps.
  private static final float BELOW_CUTOFF = 1e-4f;

  private final String name;
  private final Model model;
  private final Uploads uploads;
  private final Textures textures;
  private final Array<Material> all;
  private final Ids ids;
  private final Map<Integer, Look> known = new HashMap<>();

  Materials(String name, Model model, Uploads uploads, Array<Material> all) {
    this.name = name;
    this.model = model;
    this.uploads = uploads;
    this.textures = new Textures(name, model, uploads);
    this.all = all;
    this.ids = new Ids("material", model.materials());
  }

  Look of(Primitive primitive) {
    Look look = known.get(primitive.materialIndex());
    if (look == null) {
      look = convert(primitive.materialIndex());
      known.put(primitive.materialIndex(), look);
    }
    return look;
  }

  private Look convert(int index) {
    Material material = new Material(index < 0 ? ids.fresh("default") : ids.of(index));
    all.add(material);
    if (index < 0) {
      uploads.giveAttribute(material, ColorAttribute.createDiffuse(Color.WHITE));
      return new Look(material, List.of(), true);
    }
    dev.meshcache.Material source = model.materials().get(index);
    JsonValue extensions = Json.parse(source.extensions());
    boolean lit = !Json.member(extensions, "KHR_materials_unlit").isObject();
    Look look = new Look(material, new ArrayList<>(), lit);
    setBase(look, source, Json.member(extensions, "KHR_materials_pbrSpecularGlossiness"));
    if (lit) {
      setEmission(look, source, Json.member(extensions, "KHR_materials_emissive_strength"));
      setTexture(look, TextureAttribute.Normal, slot(source.normalTexture()));
      setTexture(look, TextureAttribute.Ambient, slot(source.occlusionTexture()));
    }
    if (source.doubleSided()) {
      uploads.giveAttribute(material, IntAttribute.createCullFace(GL20.GL_NONE));
    }
    return look;
  }

  private void setBase(Look look, dev.meshcache.Material source, JsonValue glossiness) {
    // A fallback that the file gives looks better here: the diffuse colour of a metal is black.
    boolean diffuse = glossiness.isObject() && source.baseColorTexture() == null;
    float[] color = new float[4];
    for (int i = 0; i < color.length; i++) {
      color[i] =
          diffuse
              ? Json.element(glossiness, "diffuseFactor", i, 1)
              : source.baseColorFactor().get(i);
    }
    Material material = look.material();
    uploads.giveAttribute(
        material, ColorAttribute.createDiffuse(Srgb.color(color[0], color[1], color[2])));
    setTexture(
        look,
        TextureAttribute.Diffuse,
        diffuse
            ? slot(Json.member(glossiness, "diffuseTexture"))
            : slot(source.baseColorTexture()));
    if (source.alphaMode() == AlphaMode.BLEND) {
      uploads.giveAttribute(material, new BlendingAttribute(color[3]));
    } else if (source.alphaMode() == AlphaMode.MASK) {
      // The shader tests alpha only if it blends, so it gets a blend that replaces.
      uploads.giveAttribute(
          material, new BlendingAttribute(false, GL20.GL_ONE, GL20.GL_ZERO, color[3]));
      uploads.giveAttribute(
          material, FloatAttribute.createAlphaTest(source.alphaCutoff() - BELOW_CUTOFF));
    }
  }

  private void setEmission(Look look, dev.meshcache.Material source, JsonValue extension) {
    float strength = Json.number(extension, "emissiveStrength", 1);
    List<Float> factor = source.emissiveFactor();
    Color color =
        Srgb.color(factor.get(0) * strength, factor.get(1) * strength, factor.get(2) * strength);
    if (color.r + color.g + color.b == 0) {
      return;
    }
    Slot slot = slot(source.emissiveTexture());
    if (slot != null
        && !look.uvs().isEmpty()
        && !look.uvs().get(0).equals(slot.mapping().baked())) {
      Log.warn(
          name
              + ": material "
              + look.material().id
              + " loses its emission, since libGDX's shader reads one set of texture coordinates");
    } else if (slot == null || setTexture(look, TextureAttribute.Emissive, slot)) {
      uploads.giveAttribute(look.material(), ColorAttribute.createEmissive(color));
    }
  }

  private boolean setTexture(Look look, long type, @Nullable Slot slot) {
    TextureAttribute attribute = slot == null ? null : textures.attribute(type, slot.texture());
    if (slot == null || attribute == null) {
      return false;
    }
    UvMapping mapping = slot.mapping();
    if (!look.uvs().contains(mapping.baked())) {
      look.uvs().add(mapping.baked());
    }
    attribute.uvIndex = look.uvs().indexOf(mapping.baked());
    if (mapping.rotation() == 0) {
      attribute.offsetU = mapping.offsetU();
      attribute.offsetV = mapping.offsetV();
      attribute.scaleU = mapping.scaleU();
      attribute.scaleV = mapping.scaleV();
    }
    uploads.giveAttribute(look.material(), attribute);
    return true;
  }

  private static @Nullable Slot slot(@Nullable TextureRef ref) {
    return ref == null
        ? null
        : new Slot(ref.texture(), UvMapping.of(ref.texCoord(), Json.parse(ref.extensions())));
  }

  private @Nullable Slot slot(JsonValue ref) {
    int texture = (int) Json.number(ref, "index", -1);
    int set = (int) Json.number(ref, "texCoord", 0);
    return texture < 0 || texture >= model.textures().size()
        ? null
        : new Slot(texture, UvMapping.of(set, Json.member(ref, "extensions")));
  }
}
