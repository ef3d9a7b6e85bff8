package dev.meshcache.loader.internal.importer.gltf1;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.json.JacksonFeatures;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Checks the accessors and nodes of a glTF 1.0 file, which Assimp follows without looking.
 *
 * <pre>
 * binary: "glTF" | 1 u32 | file length u32 | JSON length u32 | 0 u32 | JSON | body
 * </pre>
 */
public final class Gltf1File implements Corrections, MaterialCorrections {
  private static final int HEADER_BYTES = 20;

  /** One value of the JSON, here and in Assimp. */
  private static final int VALUE_BYTES = 96;

  private static final Map<String, Integer> COMPONENTS =
      Map.of("VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT2", 4, "MAT3", 9, "MAT4", 16);

  private final boolean hasGeometry;

  private Gltf1File(boolean hasGeometry) {
    this.hasGeometry = hasGeometry;
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    boolean binary = ByteSearch.startsWith(bytes, "glTF");
    if (binary
        && (bytes.limit() < HEADER_BYTES
            || unsigned(bytes, 8) > bytes.limit()
            || unsigned(bytes, 12) > bytes.limit() - HEADER_BYTES)) {
      throw new IllegalArgumentException(
          "is cut short: its header claims more than its " + bytes.limit() + " bytes");
    }
    ByteBuffer json = binary ? bytes.slice(HEADER_BYTES, bytes.getInt(12)) : Encodings.utf8(bytes);
    ParserBudget budget = new ParserBudget(source);
    Map<?, ?> document = object(parse(source, json, budget));
    long bodyStart = (HEADER_BYTES + json.limit() + 3L) & ~3;
    checkAccessors(source, document, binary ? unsigned(bytes, 8) - bodyStart : 0);
    checkMeshes(document, budget);
    checkNodes(source, document, budget);
    if (!object(document.get("skins")).isEmpty() || !object(document.get("animations")).isEmpty()) {
      source.warn("skins and animations of glTF 1.0 are not read; convert it to glTF 2.0");
    }
    return SceneConverter.read(
        source,
        new PreparedFile("glTF 1.0", binary ? "glb" : "gltf", binary ? bytes : json),
        new Gltf1File(!object(document.get("meshes")).isEmpty()));
  }

  @Override
  public boolean hasGeometry() {
    return hasGeometry;
  }

  @Override
  public double tanHalfYfov(double horizontalFov, double aspect) {
    return Math.tan(horizontalFov / aspect / 2);
  }

  @Override
  public MaterialCorrections materials() {
    return this;
  }

  @Override
  public boolean pathsAreUris() {
    return true;
  }

  /** Assimp gives each primitive its own copy of the accessors that it names. */
  private static void checkMeshes(Map<?, ?> document, ParserBudget budget) {
    Map<?, ?> accessors = object(document.get("accessors"));
    for (Object mesh : object(document.get("meshes")).values()) {
      for (Object primitive : list(object(mesh).get("primitives"))) {
        Map<?, ?> fields = object(primitive);
        double corners = number(object(accessors.get(fields.get("indices"))), "count");
        for (Object attribute : object(fields.get("attributes")).values()) {
          double count = number(object(accessors.get(attribute)), "count");
          budget.spend(count * ParserBudget.ATTRIBUTE);
          corners = fields.containsKey("indices") ? corners : Math.max(corners, count);
        }
        budget.spend(ParserBudget.MESH + corners * ParserBudget.FACE / 2);
      }
    }
    budget.spend((double) object(document.get("materials")).size() * ParserBudget.MATERIAL);
  }

  private static void checkNodes(SourceFiles source, Map<?, ?> document, ParserBudget budget) {
    InstanceGraph instances = new InstanceGraph(budget);
    Map<?, ?> meshes = object(document.get("meshes"));
    for (Map.Entry<?, ?> node : object(document.get("nodes")).entrySet()) {
      InstanceGraph.Item item = instances.add(node.getKey().toString());
      list(object(node.getValue()).get("children")).forEach(child -> item.refer(child.toString()));
      for (Object mesh : list(object(node.getValue()).get("meshes"))) {
        int primitives = list(object(meshes.get(mesh)).get("primitives")).size();
        item.weigh((double) primitives * ParserBudget.MESH_USE);
      }
    }
    for (Object scene : object(document.get("scenes")).values()) {
      InstanceGraph.Item item = instances.add(null);
      list(object(scene).get("nodes")).forEach(root -> item.refer(root.toString()));
    }
    instances.check(source);
  }

  private static void checkAccessors(SourceFiles source, Map<?, ?> document, long bodyBytes) {
    for (Map.Entry<?, ?> entry : object(document.get("accessors")).entrySet()) {
      Map<?, ?> accessor = object(entry.getValue());
      Map<?, ?> view = object(object(document.get("bufferViews")).get(accessor.get("bufferView")));
      String buffer = String.valueOf(view.get("buffer"));
      double room =
          buffer.equals("binary_glTF") || buffer.equals("KHR_binary_glTF")
              ? (double) bodyBytes
              : number(object(object(document.get("buffers")).get(buffer)), "byteLength");
      double type = number(accessor, "componentType");
      int size =
          (type < 5122 ? 1 : type < 5124 ? 2 : 4)
              * COMPONENTS.getOrDefault(String.valueOf(accessor.get("type")), 1);
      double count = number(accessor, "count");
      double stride = number(accessor, "byteStride") == 0 ? size : number(accessor, "byteStride");
      double end =
          number(view, "byteOffset") + number(accessor, "byteOffset") + (count - 1) * stride + size;
      if (count > 0 && end > room) {
        throw new IllegalArgumentException(
            "accessor "
                + entry.getKey()
                + " ends at byte "
                + (long) end
                + ", but its buffer holds "
                + (long) room);
      }
      LimitChecks.decodedBytes(source, (long) (count * size));
    }
  }

  private static Object parse(SourceFiles source, ByteBuffer json, ParserBudget budget) {
    byte[] text = new byte[json.limit()];
    json.get(0, text);
    try (JsonParser parser =
        JacksonFeatures.withTokenLimits(JacksonFeatures.unlimited().build().createParser(text))) {
      parser.nextToken();
      return value(parser, source.limits().maxJsonDepth(), budget);
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new IllegalArgumentException(
          (place == null ? "" : "line " + place.getLineNr() + ": ") + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object value(JsonParser parser, int levelsLeft, ParserBudget budget)
      throws IOException {
    budget.spend(VALUE_BYTES);
    if (levelsLeft == 0
        && (parser.isExpectedStartObjectToken() || parser.isExpectedStartArrayToken())) {
      throw new IllegalArgumentException(
          "line "
              + JacksonFeatures.tokenStart(parser).getLineNr()
              + ": the JSON nests deeper than the limit (maxJsonDepth)");
    }
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Object> object = new HashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        // Of two equal names Assimp takes the first. A data URI is not needed, and can be huge.
        object.putIfAbsent(
            name,
            name.equals("uri") && parser.hasToken(JsonToken.VALUE_STRING)
                ? ""
                : value(parser, levelsLeft - 1, budget));
      }
      return object;
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Object> array = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(value(parser, levelsLeft - 1, budget));
      }
      return array;
    }
    boolean numeric = parser.hasCurrentToken() && parser.currentToken().isNumeric();
    return numeric ? parser.getDoubleValue() : String.valueOf(parser.getText());
  }

  private static Map<?, ?> object(@Nullable Object value) {
    return value instanceof Map<?, ?> object ? object : Collections.emptyMap();
  }

  private static List<?> list(@Nullable Object value) {
    return value instanceof List<?> list ? list : List.of();
  }

  private static double number(Map<?, ?> object, String name) {
    return object.get(name) instanceof Double number ? Math.max(0, number) : 0;
  }

  private static long unsigned(ByteBuffer bytes, int at) {
    return Integer.toUnsignedLong(bytes.getInt(at));
  }
}
