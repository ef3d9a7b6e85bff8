package dev.meshcache.loader.internal.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.meshcache.loader.internal.json.JacksonFeatures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Looks into the JSON texts that a model keeps. Whoever built the model may have put anything
 * there.
 */
final class KeptJson {
  private static final JsonFactory FACTORY = JacksonFeatures.unlimited().build();

  /** Extensions whose references hide behind field names that others use for other things. */
  private static final Set<String> WITH_SOURCE_DATA =
      Set.of(
          "CESIUM_primitive_outline",
          "EXT_feature_metadata",
          "EXT_mesh_gpu_instancing",
          "EXT_mesh_manifold",
          "EXT_mesh_primitive_edge_visibility",
          "EXT_structural_metadata",
          "KHR_techniques_webgl");

  /** As whole words, so that an accessory is none. */
  private static final Pattern REFERENCE =
      Pattern.compile(
          "(?i:accessors?|buffer_?views?)(?!\\p{Ll}|(?<=\\p{Lu})\\p{Lu})|^(?i:buffer|propertytable)$");

  private KeptJson() {}

  static boolean isValid(String json) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException malformed) {
      return false;
    }
  }

  /** Returns whether an extension names accessors or buffer views, which an export numbers anew. */
  static boolean refersToSourceData(String name, String json) {
    if (WITH_SOURCE_DATA.contains(name)) {
      return true;
    }
    // VRM has no such reference, and its users name expressions and shader properties freely.
    if (name.equals("VRM") || name.startsWith("VRMC_")) {
      return false;
    }
    try (JsonParser parser = FACTORY.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.FIELD_NAME && parser.currentName().equals("extras")) {
          parser.nextToken();
          parser.skipChildren();
        } else if (mayBeIndices(token) && isReference(parser.currentName())) {
          return true;
        }
      }
      return false;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  private static boolean mayBeIndices(JsonToken token) {
    return token.isNumeric() || token.isStructStart();
  }

  private static boolean isReference(@Nullable String field) {
    return field != null && REFERENCE.matcher(field).find();
  }
}
