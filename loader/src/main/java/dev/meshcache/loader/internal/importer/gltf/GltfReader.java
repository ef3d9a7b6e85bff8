package dev.meshcache.loader.internal.importer.gltf;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.gltf.buffer.Accessors;
import dev.meshcache.loader.internal.importer.gltf.buffer.Buffers;
import dev.meshcache.loader.internal.importer.gltf.buffer.DecodedBytesBudget;
import dev.meshcache.loader.internal.importer.gltf.buffer.Place;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import dev.meshcache.loader.internal.importer.gltf.json.JsonText;
import dev.meshcache.loader.internal.json.JacksonVersion;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a model together from a glTF file. */
public final class GltfReader {
  private GltfReader() {}

  public static ModelData read(SourceFiles source, NativeDecoders decoders) throws IOException {
    try {
      JacksonVersion.require();
    } catch (IllegalStateException tooOld) {
      throw new ImportFailure(source.name(), String.valueOf(tooOld.getMessage()), tooOld);
    }
    try {
      GltfContainer container = GltfContainer.open(source.bytes());
      GltfDocument document = container.isVersion1() ? null : parse(container.json(), source);
      return document == null
          ? decoders.readVersion1(source)
          : assemble(document, container.binary(), source, decoders);
    } catch (IllegalArgumentException invalid) {
      throw new ImportFailure(source.name(), String.valueOf(invalid.getMessage()), invalid);
    }
  }

  /** Returns the document, or null if it is glTF 1.0. */
  static @Nullable GltfDocument parse(ByteBuffer stored, SourceFiles source) throws IOException {
    ByteBuffer text = JsonText.utf8(stored, source);
    try {
      return parseUtf8(text, source);
    } catch (JsonProcessingException malformed) {
      ByteBuffer repaired = JsonText.fromWindows1252(text, source);
      if (repaired == null) {
        throw JsonCursor.malformed(malformed);
      }
      try {
        GltfDocument document = parseUtf8(repaired, source);
        source.warn("the JSON is not UTF-8, so its text was read as Windows-1252");
        return document;
      } catch (JsonProcessingException stillMalformed) {
        throw JsonCursor.malformed(stillMalformed);
      }
    }
  }

  private static @Nullable GltfDocument parseUtf8(ByteBuffer text, SourceFiles source)
      throws IOException {
    try (JsonCursor json = new JsonCursor(text, source.limits())) {
      return GltfDocument.read(json);
    }
  }

  private static ModelData assemble(
      GltfDocument document,
      @Nullable ByteBuffer binary,
      SourceFiles source,
      NativeDecoders decoders) {
    KnownExtensions.checkRequired(document.extensionsRequired);
    DecodedBytesBudget budget = new DecodedBytesBudget(source.limits());
    Buffers buffers = new Buffers(document.buffers, document.views, binary, source);
    Accessors accessors = new Accessors(document.accessors, buffers, budget, source);
    GeometryBuilder geometries =
        new GeometryBuilder(accessors, new DracoGeometry(accessors, buffers, source, decoders));
    warnOfMissingPositions(document, source);
    ImageLoader images = new ImageLoader(buffers, budget, source);
    List<MeshData> meshes = Place.each("mesh", document.meshes, mesh -> mesh.resolve(geometries));
    SharedNodes tree =
        new SharedNodes(
            Place.each("node", document.nodes, node -> node.resolve(accessors)),
            Place.each("skin", document.skins, skin -> skin.resolve(accessors)),
            Place.each("animation", document.animations, clip -> clip.resolve(accessors)),
            source,
            budget);
    tree.separate();
    return ModelData.builder()
        .meshes(meshes)
        .nodes(tree.nodes)
        .skins(tree.skins)
        .animations(new MisfitChannels(tree.nodes, meshes, budget).mend(tree.animations, source))
        .images(Place.each("image", document.images, images::load))
        .scenes(document.scenes)
        .defaultScene(document.scenes.isEmpty() ? -1 : document.scene)
        .materials(document.materials)
        .textures(document.textures)
        .samplers(document.samplers)
        .cameras(document.cameras)
        .metadata(document.metadata.build())
        .asset(document.asset)
        .extensionsUsed(KnownExtensions.afterDecoding(document.extensionsUsed))
        .extensionsRequired(KnownExtensions.afterDecoding(document.extensionsRequired))
        .build();
  }

  /** glTF allows this, but it mostly means that an unknown extension holds the real data. */
  private static void warnOfMissingPositions(GltfDocument document, SourceFiles source) {
    List<MeshSpec> meshes = document.meshes;
    for (int i = 0; i < meshes.size(); i++) {
      for (PrimitiveSpec primitive : meshes.get(i).primitives()) {
        if (primitive.lacksPositions(document.accessors)) {
          source.warn("mesh " + i + " has a primitive without POSITION data, which shows nothing");
          return;
        }
      }
    }
  }
}
