package dev.meshcache.loader.internal.importer;

import static dev.meshcache.loader.internal.importer.ModelFolder.areas;
import static dev.meshcache.loader.internal.importer.ModelFolder.geometry;
import static dev.meshcache.loader.internal.importer.ModelFolder.origin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Primitive;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.LoadResult;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.testing.Expected;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssimpCorpusTest {
  private static final String MODELS = "(?i).*\\.(obj|fbx|dae|ply|stl|3ds|off|3mf)";

  @TempDir Path store;

  @Test
  void everyFileLoadsWithItsTrianglesImportedAndRestored() throws IOException {
    JsonNode counts = new ObjectMapper().readTree(Corpus.root().resolve("triangles.json").toFile());
    Map<Path, Model> models = importAndRestore(Corpus.files("other", MODELS));
    models.forEach(
        (file, model) -> {
          assertThat(model.warnings()).as("%s", file).isEmpty();
          assertThat(model.meshes()).as("%s", file).isNotEmpty();
          assertThat(model.images()).allMatch(image -> image.byteSize() > 0);
        });
    assertThat(counts).isNotEmpty();
    for (Map.Entry<String, JsonNode> count : counts.properties()) {
      Model model = models.get(Corpus.root().resolve(count.getKey()));
      assertThat(triangles(model)).as(count.getKey()).isEqualTo(count.getValue().asInt());
    }
  }

  @Test
  void dracoFilesMatchTheReferenceDecoderIndexForIndex() throws IOException {
    Expected expected = Expected.read(Corpus.root());
    JsonNode answers = new ObjectMapper().readTree(Corpus.root().resolve("expected.json").toFile());
    List<String> files = expected.files().stream().filter(expected::isDraco).toList();
    Map<Path, Model> models = importAndRestore(files.stream().map(Corpus.root()::resolve).toList());
    assertThat(files).isNotEmpty();
    for (String file : files) {
      Model model = models.get(Corpus.root().resolve(file));
      expected.check(file, model);
      for (int i = 0; i < model.meshes().size(); i++) {
        Geometry geometry = model.meshes().get(i).primitives().get(0).geometry();
        JsonNode answer = answers.get(file).get("meshes").get(i).get(0);
        assertThat(Expected.indexSha(geometry)).as(file).isEqualTo(answer.get("indexSha").asText());
        assertThat(Expected.sha(geometry.attribute("POSITION")))
            .as(file)
            .isEqualTo(answer.at("/attributes/POSITION/sha").asText());
      }
    }
  }

  @Test
  void aChildJvmGivesTheSameModels() {
    List<Path> files = new ArrayList<>(Corpus.files("other", MODELS));
    files.addAll(Corpus.files("compressed/draco", ".*\\.gl(b|tf)"));
    try (ModelCache here = ModelCache.open(store.resolve("here"));
        ModelCache isolated =
            ModelCache.builder(store.resolve("there"))
                .isolateImports(Duration.ofMinutes(2))
                .open()) {
      for (Path file : files) {
        assertThat(ModelDigest.of(isolated.loadModel(file)))
            .as("%s", file)
            .isEqualTo(ModelDigest.of(here.loadModel(file)));
      }
    }
  }

  @Test
  void anFbxFileIsAsLargeAsItsObjTwin() {
    try (ModelCache cache = ModelCache.open(store)) {
      Path folder = Corpus.root().resolve("other/dungeon");
      Vector3f fromObj = extent(cache.loadModel(folder.resolve("barrel_large.obj")));
      Vector3f fromFbx = extent(cache.loadModel(folder.resolve("barrel_large.fbx")));
      assertThat(fromFbx.distance(fromObj)).isLessThan(1e-4f);
    }
  }

  private Map<Path, Model> importAndRestore(List<Path> files) {
    Map<Path, Model> models = new LinkedHashMap<>();
    try (ModelCache cache = ModelCache.open(store)) {
      files.forEach(file -> models.put(file, cache.loadModel(file)));
    }
    try (ModelCache cache = ModelCache.open(store)) {
      for (Path file : files) {
        LoadResult again = cache.load(file);
        assertThat(again.outcome()).as("%s", file).isEqualTo(LoadResult.Outcome.RESTORED);
        assertThat(ModelDigest.of(again.model())).isEqualTo(ModelDigest.of(models.get(file)));
      }
    }
    return models;
  }

  private static int triangles(Model model) {
    return model.meshes().stream()
        .flatMap(mesh -> mesh.primitives().stream())
        .map(Primitive::geometry)
        .filter(geometry -> geometry.mode() == PrimitiveMode.TRIANGLES)
        .mapToInt(geometry -> geometry.indexCount() / 3)
        .sum();
  }

  private static Vector3f extent(Model model) {
    Vector3f largest = new Vector3f();
    float[] world = new float[16];
    for (Node node : model.nodes()) {
      if (node.mesh() != null) {
        node.worldTransform(world, 0);
        Attribute all = node.mesh().primitives().get(0).geometry().attribute("POSITION");
        for (int i = 0; i < all.count(); i++) {
          Vector3f position =
              new Vector3f(all.getFloat(i, 0), all.getFloat(i, 1), all.getFloat(i, 2));
          largest.max(position.mulPosition(new Matrix4f().set(world)));
        }
      }
    }
    return largest;
  }

  @Test
  void reportedFilesHaveTheirColors() {
    Path folder = Corpus.root().resolve("reported");
    try (ModelCache cache = ModelCache.open(store)) {
      Model scan = cache.loadModel(folder.resolve("obj-tr-1.obj"));
      assertThat(colors(scan)).containsExactly("[1.0, 1.0, 1.0, 1.0]");
      assertThat(scan.warnings()).hasSize(1);
      for (String name : List.of("3mf-face-base-materials.3mf", "3mf-face-colours.3mf")) {
        assertThat(colors(cache.loadModel(folder.resolve(name))))
            .containsExactly("[1.0, 0.0, 0.0, 1.0]", "[0.0, 0.0, 1.0, 1.0]");
      }
      assertThat(colors(cache.loadModel(folder.resolve("stl-magics-red.stl"))))
          .containsExactly("[1.0, 0.0, 0.0, 1.0]");
      assertThat(triangles(cache.loadModel(folder.resolve("obj-bent-pentagon.obj")))).isEqualTo(3);
      Model survey = cache.loadModel(folder.resolve("ply-double-survey.ply"));
      assertThat(areas(geometry(survey)).get(0).z).isCloseTo(0.02f, within(1e-7f));
      assertThat(origin(survey.nodes().get(0)).y).isCloseTo(5403000, within(1f));
    }
  }

  /** Returns the distinct colours that vertices show. */
  private static Set<String> colors(Model model) {
    Set<String> shown = new LinkedHashSet<>();
    for (Primitive primitive : model.meshes().get(0).primitives()) {
      Attribute own = primitive.geometry().attribute("COLOR_0");
      for (int vertex = 0; vertex < primitive.geometry().vertexCount(); vertex++) {
        List<Float> color = new ArrayList<>(primitive.material().baseColorFactor());
        for (int i = 0; own != null && i < color.size(); i++) {
          color.set(i, color.get(i) * own.getFloat(vertex, i));
        }
        shown.add(color.toString());
      }
    }
    return shown;
  }
}
