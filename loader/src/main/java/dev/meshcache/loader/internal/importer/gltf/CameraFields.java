package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Camera;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;

/** Reads a camera. */
final class CameraFields {
  private CameraFields() {}

  static Camera read(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    String type = "";
    Camera perspective = null;
    Camera orthographic = null;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "type" -> type = json.string();
        case "perspective" -> perspective = readProjection(json, true);
        case "orthographic" -> orthographic = readProjection(json, false);
        default -> metadata.read(field, json);
      }
    }
    Camera chosen =
        type.equals("perspective")
            ? perspective
            : type.equals("orthographic") ? orthographic : null;
    if (chosen == null) {
      throw json.invalid("needs the type perspective or orthographic, and an object of that name");
    }
    return new Camera(
        metadata.build(),
        chosen.perspective(),
        chosen.yfov(),
        chosen.aspectRatio(),
        chosen.xmag(),
        chosen.ymag(),
        chosen.znear(),
        chosen.zfar(),
        chosen.projectionMetadata());
  }

  private static Camera readProjection(JsonCursor json, boolean perspective) throws IOException {
    MetadataFields metadata = new MetadataFields();
    float yfov = 0;
    float aspectRatio = 0;
    float xmag = 0;
    float ymag = 0;
    float znear = 0;
    float zfar = Float.POSITIVE_INFINITY;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "yfov" -> yfov = json.number();
        case "aspectRatio" -> aspectRatio = json.number();
        case "xmag" -> xmag = json.number();
        case "ymag" -> ymag = json.number();
        case "znear" -> znear = json.number();
        case "zfar" -> zfar = json.number();
        default -> metadata.read(field, json);
      }
    }
    return perspective
        ? new Camera(Metadata.NONE, true, yfov, aspectRatio, 0, 0, znear, zfar, metadata.build())
        : new Camera(Metadata.NONE, false, 0, 0, xmag, ymag, znear, zfar, metadata.build());
  }
}
