package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Metadata;
import dev.meshcache.loader.internal.importer.gltf.buffer.Accessors;
import dev.meshcache.loader.internal.importer.gltf.buffer.Place;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;
import java.util.List;

/** An animation whose curves still refer to accessors. */
record AnimationSpec(Metadata metadata, List<Channel> channels, List<Curve> curves) {
  private static final Interpolation[] INTERPOLATIONS = Interpolation.values();
  private static final String[] PATHS = {"translation", "rotation", "scale", "weights"};

  /** glTF's animation sampler. */
  record Curve(Metadata metadata, int input, int output, Interpolation interpolation) {
    static Curve read(JsonCursor json) throws IOException {
      MetadataFields metadata = new MetadataFields();
      int input = -1;
      int output = -1;
      Interpolation interpolation = Interpolation.LINEAR;
      for (String field = json.firstField(); field != null; field = json.nextField()) {
        switch (field) {
          case "input" -> input = json.integer();
          case "output" -> output = json.integer();
          case "interpolation" -> interpolation = json.constant(INTERPOLATIONS);
          default -> metadata.read(field, json);
        }
      }
      return new Curve(metadata.build(), input, output, interpolation);
    }

    Keyframes resolve(Accessors accessors) {
      return new Keyframes(
          metadata,
          accessors.attribute("input", input),
          accessors.attribute("output", output),
          interpolation);
    }
  }

  static AnimationSpec read(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    List<Channel> channels = List.of();
    List<Curve> curves = List.of();
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "channels" -> channels = json.list("animation channels", AnimationSpec::readChannel);
        case "samplers" -> curves = json.list("animation samplers", Curve::read);
        default -> metadata.read(field, json);
      }
    }
    return new AnimationSpec(metadata.build(), channels, curves);
  }

  Animation resolve(Accessors accessors) {
    return new Animation(
        metadata, channels, Place.each("sampler", curves, curve -> curve.resolve(accessors)));
  }

  private static Channel readChannel(JsonCursor json) throws IOException {
    MetadataFields metadata = new MetadataFields();
    MetadataFields target = new MetadataFields();
    int sampler = -1;
    int node = -1;
    String path = null;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "sampler" -> sampler = json.integer();
        case "target" -> {
          for (String inner = json.firstField(); inner != null; inner = json.nextField()) {
            switch (inner) {
              case "node" -> node = json.reference();
              case "path" -> path = json.string(PATHS);
              default -> target.read(inner, json);
            }
          }
        }
        default -> metadata.read(field, json);
      }
    }
    if (sampler < 0 || path == null) {
      throw json.invalid("needs a sampler and a target with a path");
    }
    return new Channel(metadata.build(), sampler, node, path, target.build());
  }
}
