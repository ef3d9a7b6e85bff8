package dev.meshcache.testing;

import dev.meshcache.Geometry;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;

/** Models that carry their key and version, so that any process can check every byte of one. */
public final class Labelled {
  private Labelled() {}

  public static ModelData model(String key, long version, int vertices) {
    return Meshes.model(vertices, seed(key, version)).toBuilder()
        .metadata(Metadata.named(key + " " + version))
        .build();
  }

  /** Returns the version of a model that is exactly what {@link #model} made, or -1 for null. */
  public static long version(String key, Model model) {
    if (model == null) {
      return -1;
    }
    long version = Long.parseLong(model.name().substring(model.name().lastIndexOf(' ') + 1));
    Geometry actual = geometry(model);
    Geometry expected = Meshes.strip(actual.vertexCount(), seed(key, version));
    if (!model.name().equals(key + " " + version)
        || actual.indexType() != expected.indexType()
        || !actual.indexBytes().equals(expected.indexBytes())
        || !actual.attribute("POSITION").bytes().equals(expected.attribute("POSITION").bytes())) {
      throw new AssertionError("wrong bytes under " + key + ": " + model.name());
    }
    model.images().forEach(Textures::check);
    return version;
  }

  public static Geometry geometry(Model model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }

  private static long seed(String key, long version) {
    return (long) key.hashCode() << 24 ^ version;
  }
}
