package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import dev.meshcache.loader.internal.importer.gltf.json.Uri;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An image that is still a URI or a buffer view. */
record ImageSpec(Metadata metadata, @Nullable Uri uri, int view, String mimeType) {
  static ImageSpec read(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    Uri uri = null;
    int view = -1;
    String mimeType = "";
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "uri" -> uri = json.uri();
        case "bufferView" -> view = json.reference();
        case "mimeType" -> mimeType = json.string();
        default -> metadata.read(field, json);
      }
    }
    return new ImageSpec(metadata.build(), uri, view, mimeType);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ImageSpec that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<@Nullable Object> parts() {
    return Arrays.asList(
        metadata.name(), metadata.extensions(), metadata.extras(), uri, view, mimeType);
  }
}
