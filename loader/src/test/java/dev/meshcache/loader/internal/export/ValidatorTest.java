package dev.meshcache.loader.internal.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The Khronos validator's word on exported files. The Maven profile {@code ci} runs it. */
@EnabledIfSystemProperty(named = "meshcache.validator", matches = ".+")
class ValidatorTest {
  @TempDir Path folder;

  @Test
  void anExportHasNoErrorThatItsSourceLacked() throws IOException {
    List<Path> sources;
    List<Path> exports = new ArrayList<>();
    try (ModelCache cache = ModelCache.open(folder.resolve("store"))) {
      sources = new ArrayList<>(GlbTest.corpusModels(cache));
      sources.addAll(Corpus.files("fbx", ".*\\.fbx"));
      for (Path source : sources) {
        exports.add(export(cache.loadModel(source), exports.size()));
      }
    }
    List<JsonNode> before = errors(sources);
    List<JsonNode> after = errors(exports);
    Map<String, JsonNode> fresh = new TreeMap<>();
    for (int i = 0; i < sources.size(); i++) {
      List<String> known = before.get(i).findValuesAsText("code");
      for (JsonNode error : after.get(i)) {
        String code = error.get("code").asText();
        if (code.equals("UNREADABLE") || !known.contains(code)) {
          fresh.putIfAbsent(Corpus.root().relativize(sources.get(i)) + " " + code, error);
        }
      }
    }
    assertThat(fresh.entrySet()).isEmpty();
  }

  @Test
  void samplesAndAwkwardModelsHaveNoError() throws IOException {
    List<Path> files = new ArrayList<>();
    try (ModelCache cache = ModelCache.open(folder.resolve("store"))) {
      files.addAll(cache.findModels(List.of(Corpus.home().resolve("samples"))));
      files.add(
          export(
              cache.loadModel(
                  Path.of(
                      "src/test/resources/dev/meshcache/loader/internal/importer/gltf/everything.gltf")),
              files.size()));
    }
    for (ModelData data : AwkwardModels.all()) {
      files.add(export(data.toModel(), files.size()));
    }
    assertThat(errors(files)).allSatisfy(errors -> assertThat(errors).isEmpty());
  }

  @ParameterizedTest
  @EnumSource(TextureTarget.class)
  void texturesOfEveryTargetAndNoneHaveNoError(TextureTarget target) throws IOException {
    Path awkward = export(AwkwardModels.allowedImages().toModel(), -1);
    List<Path> files = new ArrayList<>();
    for (boolean images : new boolean[] {true, false}) {
      ImportOptions options = ImportOptions.DEFAULT.withTextures(target).withImages(images);
      try (ModelCache cache =
          ModelCache.builder(folder.resolve("store")).importOptions(options).open()) {
        for (Path source : List.of(Corpus.home().resolve("samples/fern.glb"), awkward)) {
          files.add(export(cache.loadModel(source), files.size()));
        }
      }
    }
    assertThat(errors(files)).allSatisfy(errors -> assertThat(errors).isEmpty());
  }

  @Test
  void generatedNormalsAndTangentsAddNoError() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String part : List.of("gltf", "edge")) {
      sources.addAll(Corpus.files(part, ".*\\.(glb|gltf)"));
    }
    ImportOptions plain = ImportOptions.DEFAULT.withImages(false);
    List<JsonNode> found = errorsOfExports(sources, plain.withTangents(true));
    List<Integer> faulty =
        IntStream.range(0, sources.size()).filter(i -> !found.get(i).isEmpty()).boxed().toList();
    List<JsonNode> known = errorsOfExports(faulty.stream().map(sources::get).toList(), plain);
    for (int i = 0; i < faulty.size(); i++) {
      assertThat(found.get(faulty.get(i)).findValuesAsText("code"))
          .as("%s", sources.get(faulty.get(i)))
          .isSubsetOf(known.get(i).findValuesAsText("code"));
    }
  }

  private List<JsonNode> errorsOfExports(List<Path> sources, ImportOptions options)
      throws IOException {
    List<Path> exports = new ArrayList<>();
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("store")).importOptions(options).open()) {
      sources.forEach(source -> exports.add(export(cache.loadModel(source), exports.size())));
    }
    return errors(exports);
  }

  @Test
  void theValidatorDoesFindErrors() throws IOException {
    Geometry geometry =
        AwkwardModels.triangle().toBuilder()
            .attribute(Attribute.ofFloats("NORMAL", 3, new float[9]))
            .build();
    assertThat(
            errors(List.of(export(ModelData.of(geometry).toModel(), 0)))
                .get(0)
                .findValuesAsText("code"))
        .contains("ACCESSOR_VECTOR3_NON_UNIT");
  }

  private Path export(Model model, int number) {
    Path file = folder.resolve(number + ".glb");
    Glb.write(model, file);
    return file;
  }

  private List<JsonNode> errors(List<Path> files) throws IOException {
    Path list =
        Files.write(folder.resolve("files.txt"), files.stream().map(Path::toString).toList());
    ProcessBuilder node =
        new ProcessBuilder("node", "src/test/node/validate.js")
            .redirectInput(list.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    node.environment().put("NODE_PATH", System.getProperty("meshcache.validator"));
    try (InputStream output = node.start().getInputStream()) {
      ObjectMapper mapper = new ObjectMapper();
      List<JsonNode> errors = new ArrayList<>();
      for (String line :
          new String(output.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        errors.add(mapper.readTree(line));
      }
      assertThat(errors).hasSameSizeAs(files);
      return errors;
    }
  }
}
