package dev.meshcache.loader.internal.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Animation;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One cache for a test class, and a new folder of models for each test. */
public final class ModelFolder implements BeforeAllCallback, BeforeEachCallback, AfterAllCallback {
  public static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G', 1, 2, 3};

  public static final float CLOSE = 1e-5f;

  private Path root;
  private Path folder;
  private ModelCache cache;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    root = Files.createTempDirectory("meshcache-assimp");
    cache = builder("store").open();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    newFolder();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    cache.close();
    try (Stream<Path> all = Files.walk(root)) {
      all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    }
  }

  /** Moves on to an empty folder, but for the texture that the samples use. */
  public void newFolder() {
    try {
      folder = Files.createTempDirectory(Files.createDirectories(root.resolve("assets")), "m");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    write("wood.png", PNG);
  }

  public ModelCache.Builder builder(String store) {
    return ModelCache.builder(root.resolve(store)).assetRoot(root.resolve("assets"));
  }

  public Path write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public Path write(String name, byte[] bytes) {
    try {
      Path file = folder.resolve(name).normalize();
      Files.createDirectories(file.getParent());
      return Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Model load(Path file) {
    return cache.loadModel(file);
  }

  public Model load(String name, String text) {
    return load(write(name, text));
  }

  public Model loadSample(String name) {
    write("quad.mtl", sample("quad.mtl"));
    return load(name, sample(name));
  }

  public static String sample(String name) {
    try (InputStream in = ModelFolder.class.getResourceAsStream("/assimp/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Geometry geometry(Model model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }

  public static Node node(Model model, String name) {
    return model.nodes().stream()
        .filter(node -> node.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public static Matrix4f world(Node node) {
    float[] matrix = new float[16];
    node.worldTransform(matrix, 0);
    return new Matrix4f().set(matrix);
  }

  public static float[] floats(Attribute attribute) {
    float[] values = new float[attribute.count() * attribute.components()];
    attribute.copyTo(FloatBuffer.wrap(values), 0);
    return values;
  }

  public static float[] element(Attribute attribute, int index) {
    int width = attribute.components();
    return Arrays.copyOfRange(floats(attribute), index * width, (index + 1) * width);
  }

  public static Vector3f position(Geometry geometry, int vertex) {
    return new Vector3f(element(geometry.attribute("POSITION"), vertex));
  }

  public static int vertexAt(Geometry geometry, float x, float y, float z) {
    return IntStream.range(0, geometry.vertexCount())
        .filter(vertex -> position(geometry, vertex).distance(x, y, z) < 1e-3)
        .findFirst()
        .orElseThrow();
  }

  /** Returns each triangle's area as a vector out of its counter-clockwise side. */
  public static List<Vector3f> areas(Geometry geometry) {
    List<Vector3f> areas = new ArrayList<>();
    for (int i = 0; i < geometry.indexCount(); i += 3) {
      Vector3f origin = position(geometry, geometry.index(i));
      Vector3f side = position(geometry, geometry.index(i + 1)).sub(origin);
      areas.add(side.cross(position(geometry, geometry.index(i + 2)).sub(origin)).div(2));
    }
    return areas;
  }

  public static Animation.Keyframes curve(Model model, Node node, String path) {
    Animation animation = model.animations().get(0);
    return animation.channels().stream()
        .filter(channel -> channel.node() == node.index() && channel.path().equals(path))
        .map(channel -> animation.samplers().get(channel.sampler()))
        .findFirst()
        .orElseThrow();
  }

  public static Vector3f origin(Node node) {
    return world(node).getTranslation(new Vector3f());
  }

  public static void assertNear(Vector3f actual, float... expected) {
    assertThat(new float[] {actual.x, actual.y, actual.z}).containsExactly(expected, within(CLOSE));
  }
}
