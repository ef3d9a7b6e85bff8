package dev.meshcache.internal.natives.lwjgl.assimp;

import dev.meshcache.internal.natives.assimp.AssimpMaterial;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.assimp.AIMaterial;
import org.lwjgl.assimp.AIMaterialProperty;
import org.lwjgl.assimp.Assimp;

/** A material in Assimp's memory. */
final class MaterialView implements AssimpMaterial {
  private record Key(String name, int textureType) {}

  private final Map<Key, AIMaterialProperty> byKey = new HashMap<>();
  private final Function<ByteBuffer, String> decoder;

  MaterialView(AIMaterial material, Function<ByteBuffer, String> decoder) {
    this.decoder = decoder;
    PointerBuffer properties = material.mNumProperties() > 0 ? material.mProperties() : null;
    for (AIMaterialProperty each : Pointers.list(properties, AIMaterialProperty::create)) {
      if (each.mIndex() == 0 && each.mDataLength() > 0) {
        byKey.put(new Key(decoder.apply(each.mKey().data()), each.mSemantic()), each);
      }
    }
  }

  @Override
  public String text(Property property, TextureType texture) {
    AIMaterialProperty found = find(property, texture);
    if (found == null || found.mType() != Assimp.aiPTI_String) {
      return "";
    }
    ByteBuffer data = found.mData();
    return decoder.apply(data.slice(Integer.BYTES, data.getInt(0)));
  }

  @Override
  public float[] numbers(Property property, TextureType texture, float... fallbacks) {
    AIMaterialProperty found = find(property, texture);
    float[] values = fallbacks.clone();
    if (found == null || found.mType() == Assimp.aiPTI_String) {
      return values;
    }
    ByteBuffer data = found.mData();
    int size =
        found.mType() == Assimp.aiPTI_Double ? Double.BYTES : Math.min(Float.BYTES, data.limit());
    boolean real = found.mType() == Assimp.aiPTI_Float || property == Property.UV_TRANSFORM;
    for (int i = 0; i < values.length && (i + 1) * size <= data.limit(); i++) {
      float value =
          switch (size) {
            case Double.BYTES -> (float) data.getDouble(i * size);
            case Float.BYTES -> real ? data.getFloat(i * size) : (float) data.getInt(i * size);
            default -> data.get(i * size);
          };
      values[i] = Float.isFinite(value) ? value : values[i];
    }
    return values;
  }

  @Override
  public Wrap wrap(Property property, TextureType texture) {
    return switch ((int) number(property, texture, Assimp.aiTextureMapMode_Wrap)) {
      case Assimp.aiTextureMapMode_Clamp, Assimp.aiTextureMapMode_Decal -> Wrap.CLAMP;
      case Assimp.aiTextureMapMode_Mirror -> Wrap.MIRROR;
      default -> Wrap.REPEAT;
    };
  }

  private @Nullable AIMaterialProperty find(Property property, TextureType texture) {
    return byKey.get(new Key(name(property), semantic(texture)));
  }

  private static String name(Property property) {
    return switch (property) {
      case NAME -> Assimp.AI_MATKEY_NAME;
      case DIFFUSE_COLOR -> Assimp.AI_MATKEY_COLOR_DIFFUSE;
      case EMISSIVE_COLOR -> Assimp.AI_MATKEY_COLOR_EMISSIVE;
      case BASE_COLOR -> Assimp.AI_MATKEY_BASE_COLOR;
      case OPACITY -> Assimp.AI_MATKEY_OPACITY;
      case SHININESS -> Assimp.AI_MATKEY_SHININESS;
      case METALLIC_FACTOR -> Assimp.AI_MATKEY_METALLIC_FACTOR;
      case ROUGHNESS_FACTOR -> Assimp.AI_MATKEY_ROUGHNESS_FACTOR;
      case TWO_SIDED -> Assimp.AI_MATKEY_TWOSIDED;
      case TEXTURE_PATH -> Assimp._AI_MATKEY_TEXTURE_BASE;
      case UV_SET -> Assimp._AI_MATKEY_UVWSRC_BASE;
      case UV_TRANSFORM -> Assimp._AI_MATKEY_UVTRANSFORM_BASE;
      case WRAP_U -> Assimp._AI_MATKEY_MAPPINGMODE_U_BASE;
      case WRAP_V -> Assimp._AI_MATKEY_MAPPINGMODE_V_BASE;
      case BUMP_SCALE -> Assimp._AI_MATKEY_OBJ_BUMPMULT_BASE;
    };
  }

  private static int semantic(TextureType texture) {
    return switch (texture) {
      case NONE -> Assimp.aiTextureType_NONE;
      case DIFFUSE -> Assimp.aiTextureType_DIFFUSE;
      case SPECULAR -> Assimp.aiTextureType_SPECULAR;
      case AMBIENT -> Assimp.aiTextureType_AMBIENT;
      case EMISSIVE -> Assimp.aiTextureType_EMISSIVE;
      case HEIGHT -> Assimp.aiTextureType_HEIGHT;
      case NORMALS -> Assimp.aiTextureType_NORMALS;
      case SHININESS -> Assimp.aiTextureType_SHININESS;
      case OPACITY -> Assimp.aiTextureType_OPACITY;
      case DISPLACEMENT -> Assimp.aiTextureType_DISPLACEMENT;
      case LIGHTMAP -> Assimp.aiTextureType_LIGHTMAP;
      case BASE_COLOR -> Assimp.aiTextureType_BASE_COLOR;
      case NORMAL_CAMERA -> Assimp.aiTextureType_NORMAL_CAMERA;
      case EMISSION_COLOR -> Assimp.aiTextureType_EMISSION_COLOR;
      case METALNESS -> Assimp.aiTextureType_METALNESS;
      case DIFFUSE_ROUGHNESS -> Assimp.aiTextureType_DIFFUSE_ROUGHNESS;
      case AMBIENT_OCCLUSION -> Assimp.aiTextureType_AMBIENT_OCCLUSION;
    };
  }
}
