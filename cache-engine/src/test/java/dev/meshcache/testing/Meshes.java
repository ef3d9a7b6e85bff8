package dev.meshcache.testing;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Camera;
import dev.meshcache.ComponentType;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import dev.meshcache.IndexType;
import dev.meshcache.Lod;
import dev.meshcache.Material;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.Sampler;
import dev.meshcache.SceneData;
import dev.meshcache.Skin;
import dev.meshcache.Texture;
import dev.meshcache.Transform;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Procedural models. Equal arguments give equal models, in any JVM. */
public final class Meshes {
  private Meshes() {}

  /** Returns triangles over random positions that use every vertex, the last one included. */
  public static Geometry strip(int vertices, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    float[] positions = new float[vertices * 3];
    for (int i = 0; i < positions.length; i++) {
      positions[i] = (float) random.nextDouble(-1, 1);
    }
    int[] indices = new int[(vertices + 2) / 3 * 3];
    Arrays.setAll(indices, i -> (int) Math.floorMod(vertices - 1 - i + seed % 3, (long) vertices));
    return Geometry.builder().positions(positions).indices(indices).build();
  }

  /** Returns a model of one {@link #strip}: about 14 bytes a vertex. */
  public static ModelData model(int vertices, long seed) {
    return ModelData.of(strip(vertices, seed));
  }

  /** Returns a model with some of everything that a model can hold. */
  public static ModelData random(long seed) {
    Random random = new Random(seed);
    List<Image> images =
        some(
            random,
            2,
            i ->
                Image.of(
                    metadata(random),
                    i == 0 ? "image/png" : "image/x",
                    text(random),
                    bytes(random, random.nextInt(300))));
    List<Sampler> samplers =
        some(random, 2, i -> new Sampler(metadata(random), 9728 + i, 0, 10497, 33071));
    List<Texture> textures =
        some(
            random,
            2,
            i -> new Texture(metadata(random), pick(random, images), pick(random, samplers)));
    List<Material> materials = some(random, 3, i -> material(random, textures));
    List<Camera> cameras =
        some(
            random,
            2,
            i ->
                new Camera(
                    metadata(random),
                    i == 0,
                    1,
                    2,
                    3,
                    4,
                    5,
                    Float.POSITIVE_INFINITY,
                    metadata(random)));
    List<MeshData> meshes =
        some(
            random,
            3,
            i ->
                new MeshData(
                    metadata(random),
                    some(
                        random,
                        3,
                        j ->
                            new PrimitiveData(
                                metadata(random), geometry(random), pick(random, materials))),
                    floats(random, random.nextInt(3))));
    int nodeCount = 1 + random.nextInt(8);
    List<Skin> skins =
        some(
            random,
            2,
            i ->
                new Skin(
                    metadata(random),
                    List.of(0, nodeCount - 1),
                    i - 1,
                    i == 0
                        ? null
                        : Attribute.of(
                            "inverseBindMatrices",
                            ComponentType.FLOAT,
                            16,
                            false,
                            bytes(random, 128))));
    List<NodeData> nodes = nodes(random, nodeCount, meshes, skins, cameras);
    List<SceneData> scenes = some(random, 2, i -> new SceneData(metadata(random), List.of(0)));
    return ModelData.builder()
        .metadata(metadata(random))
        .asset(text(random))
        .warnings(some(random, 2, i -> text(random)))
        .extensionsUsed(some(random, 2, i -> text(random)))
        .extensionsRequired(some(random, 1, i -> text(random)))
        .images(images)
        .samplers(samplers)
        .textures(textures)
        .materials(materials)
        .cameras(cameras)
        .meshes(meshes)
        .skins(skins)
        .nodes(nodes)
        .scenes(scenes)
        .defaultScene(pick(random, scenes))
        .animations(some(random, 2, i -> animation(random, nodeCount)))
        .build();
  }

  private static List<NodeData> nodes(
      Random random, int nodeCount, List<?> meshes, List<?> skins, List<?> cameras) {
    int[] parents = new int[nodeCount];
    Arrays.setAll(parents, i -> random.nextInt(i + 1) - 1);
    List<NodeData> nodes = new ArrayList<>();
    for (int i = 0; i < nodeCount; i++) {
      int node = i;
      nodes.add(
          new NodeData(
              metadata(random),
              transform(random),
              pick(random, meshes),
              pick(random, skins),
              pick(random, cameras),
              IntStream.range(0, nodeCount)
                  .filter(child -> parents[child] == node)
                  .boxed()
                  .toList(),
              floats(random, random.nextInt(3)),
              some(random, 1, j -> attribute(random, "TRANSLATION", 5))));
    }
    return nodes;
  }

  private static Geometry geometry(Random random) {
    int vertices = 1 + random.nextInt(random.nextInt(10) == 0 ? 2000 : 40);
    Geometry.Builder builder =
        Geometry.builder()
            .mode(PrimitiveMode.fromGl(random.nextInt(7)))
            .attribute(attribute(random, "POSITION", vertices));
    some(random, 3, i -> attribute(random, "_CUSTOM" + i, vertices)).forEach(builder::attribute);
    builder.morphTargets(
        some(random, 2, i -> new MorphTarget(List.of(attribute(random, "POSITION", vertices)))));
    if (random.nextInt(4) > 0) {
      IndexType type = IndexType.values()[random.nextInt(2)];
      Geometry coarse = builder.indices(type, random.ints(3, 0, vertices).toArray()).build();
      builder.indices(type, random.ints(random.nextInt(200), 0, vertices).toArray());
      builder.lods(some(random, 1, i -> new Lod(coarse, random.nextFloat())));
    }
    return builder.build();
  }

  private static Attribute attribute(Random random, String name, int count) {
    return attribute(random, name, count, 1 + random.nextInt(4));
  }

  private static Attribute attribute(Random random, String name, int count, int components) {
    ComponentType type = ComponentType.values()[random.nextInt(6)];
    int stride = components * type.bytes() + (random.nextBoolean() ? 0 : random.nextInt(9));
    return Attribute.of(
        name,
        type,
        components,
        type.bytes() < 4 && random.nextBoolean(),
        bytes(random, count * stride),
        count,
        stride);
  }

  private static Animation animation(Random random, int nodes) {
    Attribute times = attribute(random, "input", 1 + random.nextInt(30), 1);
    List<Animation.Keyframes> samplers =
        some(
            random,
            6,
            i -> {
              Animation.Interpolation kind = Animation.Interpolation.values()[random.nextInt(3)];
              int rows = times.count() * (kind == Animation.Interpolation.CUBICSPLINE ? 3 : 1);
              Attribute output = attribute(random, "output", rows * (i == 5 ? 60 : 1));
              return new Animation.Keyframes(metadata(random), times, output, kind);
            });
    List<Animation.Channel> channels = new ArrayList<>();
    for (int i = 0; i < samplers.size(); i++) {
      channels.add(
          new Animation.Channel(
              metadata(random),
              i,
              random.nextInt(nodes + 1) - 1,
              i < 5 && samplers.get(i).output().components() == 4 ? "rotation" : "pointer",
              metadata(random)));
    }
    return new Animation(metadata(random), channels, samplers);
  }

  private static Material material(Random random, List<Texture> textures) {
    Supplier<Material.TextureRef> use =
        () -> {
          int texture = pick(random, textures);
          return texture < 0
              ? null
              : new Material.TextureRef(
                  metadata(random), texture, random.nextInt(2), random.nextFloat());
        };
    return new Material(
        metadata(random),
        floats(random, 4),
        use.get(),
        random.nextFloat(),
        random.nextFloat(),
        use.get(),
        use.get(),
        use.get(),
        use.get(),
        floats(random, 3),
        Material.AlphaMode.values()[random.nextInt(3)],
        random.nextFloat(),
        random.nextBoolean(),
        metadata(random));
  }

  private static Transform transform(Random random) {
    float x = random.nextFloat();
    return switch (random.nextInt(3)) {
      case 0 -> Transform.IDENTITY;
      case 1 ->
          Transform.of(
              new float[] {x, 2, 3}, new float[] {0, 0.6f, 0, 0.8f}, new float[] {1, x, 2});
      default -> Transform.ofMatrix(1, 0, 0, 0, x, 1, 0, 0, 0, 0, 2, 0, 4, 5, x, 1);
    };
  }

  private static Metadata metadata(Random random) {
    return new Metadata(
        text(random),
        random.nextBoolean() ? null : "{\"EXT_a\":{}}",
        random.nextBoolean() ? null : "[" + random.nextInt() + "]");
  }

  private static String text(Random random) {
    return List.of("", "crate", "дерево 🌲", "a\0b\n").get(random.nextInt(4));
  }

  private static List<Float> floats(Random random, int count) {
    return Stream.generate(random::nextFloat).limit(count).toList();
  }

  private static ByteBuffer bytes(Random random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return ByteBuffer.wrap(bytes);
  }

  private static int pick(Random random, List<?> list) {
    return random.nextInt(list.size() + 1) - 1;
  }

  private static <T> List<T> some(Random random, int most, IntFunction<T> make) {
    return IntStream.range(0, random.nextInt(most + 1)).mapToObj(make).toList();
  }
}
