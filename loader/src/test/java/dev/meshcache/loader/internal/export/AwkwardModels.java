package dev.meshcache.loader.internal.export;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.IndexType;
import dev.meshcache.Material;
import dev.meshcache.Material.TextureRef;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import dev.meshcache.loader.internal.texture.decode.Ktx2File;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Valid models that glTF cannot hold just as they are. */
final class AwkwardModels {
  private AwkwardModels() {}

  static List<ModelData> all() {
    return List.of(
        restartIndex(),
        quantized(),
        missingImages(),
        foreignImages(),
        allowedImages(),
        brokenImages(),
        danglingExtensions(),
        emptyParts(),
        ModelData.builder().build());
  }

  static ModelData restartIndex() {
    return ModelData.of(
        Geometry.builder()
            .positions(new float[3 * 65_536])
            .indices(IndexType.UINT16, 0, 1, 65_535)
            .build());
  }

  static ModelData quantized() {
    ByteBuffer bytes = ByteBuffer.allocate(18).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asShortBuffer().put(new short[] {-5, 0, 0, 7, 0, 0, 0, 9, 1});
    return ModelData.of(
        Geometry.builder()
            .attribute(Attribute.of("POSITION", ComponentType.SHORT, 3, true, bytes))
            .attribute(
                Attribute.of(
                    "_MATRIX",
                    ComponentType.BYTE,
                    9,
                    false,
                    StandardCharsets.US_ASCII.encode("abcdefghijklmnopqrstuvwxyz!")))
            .build());
  }

  static ModelData missingImages() {
    ByteBuffer none = ByteBuffer.allocate(0);
    Material material =
        new Material(
            Metadata.NONE,
            List.of(1f, 1f, 1f, 1f),
            new TextureRef(Metadata.NONE, 0, 0, 1),
            0,
            1,
            null,
            new TextureRef(Metadata.NONE, 1, 0, 1),
            null,
            null,
            List.of(0f, 0f, 0f),
            Material.AlphaMode.OPAQUE,
            0.25f,
            false,
            Metadata.NONE);
    return ModelData.builder()
        .images(
            List.of(
                Image.of(Metadata.NONE, "image/webp", "wall.webp", none),
                Image.of(Metadata.NONE, "", "bumps.png", none)))
        .textures(
            List.of(
                new Texture(
                    new Metadata("", "{\"EXT_texture_webp\":{\"source\":0}}", null), -1, -1),
                new Texture(Metadata.NONE, 1, -1)))
        .materials(List.of(material))
        .build();
  }

  /** Each texture uses the image at its own position; the last through an extension. */
  static ModelData foreignImages() {
    byte[] redAndBlue = {0, -8, 31, 0, 27, 27, 27, 27};
    List<Image> images =
        List.of(
            image("a.tga", ImageFiles.tga(5, 3, (x, y) -> texel(x, y) & 0x80FFFFFF)),
            image("a.bmp", ImageFiles.write("bmp", 5, 3, AwkwardModels::texel)),
            image("a.gif", ImageFiles.write("gif", 5, 3, AwkwardModels::texel)),
            image("a.webp", ImageFiles.webp("lossy")),
            image("a.ktx2", Ktx2File.of(8, 4, AwkwardModels::texel).write("uastc")),
            image("a.dds", ImageFiles.dds("DXT1", 4, 4, 1, redAndBlue)));
    List<Texture> textures = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      textures.add(new Texture(Metadata.NONE, i, -1));
    }
    textures.add(through("MSFT_texture_dds", 5, -1));
    List<String> extensions = List.of("MSFT_texture_dds");
    return ModelData.builder()
        .images(images)
        .textures(textures)
        .extensionsUsed(extensions)
        .extensionsRequired(extensions)
        .build();
  }

  /** A JPEG that is labelled as a PNG is the fallback of the others. */
  static ModelData allowedImages() {
    return ModelData.builder()
        .images(
            List.of(
                Image.of(
                    Metadata.NONE,
                    "image/png",
                    "",
                    ImageFiles.write("jpg", 8, 8, AwkwardModels::texel)),
                image("a.webp", ImageFiles.webp("lossy")),
                image("a.ktx2", Ktx2File.of(8, 4, AwkwardModels::texel).write("uastc"))))
        .textures(List.of(through("EXT_texture_webp", 1, 0), through("KHR_texture_basisu", 2, 0)))
        .build();
  }

  static ModelData brokenImages() {
    return ModelData.builder()
        .images(
            List.of(
                image("notes.txt", StandardCharsets.US_ASCII.encode("not a picture")),
                image("cut.png", ImageFiles.write("png", 5, 3, AwkwardModels::texel).limit(40)),
                image("cut.dds", ImageFiles.dds("DXT1", 64, 64, 1, new byte[8]))))
        .build();
  }

  static Image image(String uri, ByteBuffer file) {
    return Image.of(Metadata.NONE, "", uri, file);
  }

  static int texel(int x, int y) {
    return ImageFiles.rgba(40 + 5 * x, 200 - 3 * x, 90 + 2 * y, 255);
  }

  private static Texture through(String extension, int image, int fallback) {
    String json = "{\"" + extension + "\":{\"source\":" + image + "}}";
    return new Texture(new Metadata("", json, null), fallback, -1);
  }

  static ModelData danglingExtensions() {
    String extensions =
        "{\"CESIUM_primitive_outline\":{\"indices\":9}, \"ACME_sound\":{\"clips\":[{\"bufferView\":7}]}, \"ACME_tag\":{\"extras\":{\"accessor\":1}}}";
    return ModelData.builder()
        .meshes(
            List.of(
                MeshData.of(
                    "",
                    new PrimitiveData(new Metadata("", extensions, "not JSON"), triangle(), -1))))
        .extensionsUsed(List.of("CESIUM_primitive_outline", "ACME_sound"))
        .extensionsRequired(List.of("ACME_sound"))
        .build();
  }

  static ModelData emptyParts() {
    PrimitiveData nothing = new PrimitiveData(Geometry.builder().build(), -1);
    PrimitiveData noIndices = new PrimitiveData(triangle().toBuilder().indices().build(), -1);
    return ModelData.builder()
        .meshes(
            List.of(
                MeshData.of("nothing", nothing),
                MeshData.of("something", noIndices, new PrimitiveData(triangle(), -1))))
        .nodes(
            List.of(
                NodeData.of("a", Transform.IDENTITY, 0),
                NodeData.of("b", Transform.translation(Float.NaN, 1, 0), 1)))
        .animations(List.of(new Animation(Metadata.NONE, List.of(), List.of())))
        .build();
  }

  static Geometry triangle() {
    return Geometry.builder().positions(0, 0, 0, 1, 0, 0, 0, 1, 0).indices(0, 1, 2).build();
  }
}
