package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.report.Contents;
import dev.meshcache.loader.internal.report.Measurements;
import dev.meshcache.loader.internal.report.ModelSizes;
import dev.meshcache.loader.internal.report.ReportNotes;
import dev.meshcache.testing.Corpus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report's page, in a real browser. */
class FootprintPageTest {
  private static final String ODD =
      "</script><img src=x><!--<script> {{script}} $1 \"'&amp; \u202e\ud83c\udf32";

  @TempDir Path folder;

  private JsonNode ask(Footprint footprint, String script) throws Exception {
    Path page = folder.resolve("report.html");
    footprint.writeHtml(page, ODD);
    return Chromium.ask(page, script);
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  @Test
  void showsTheOddNamesOfTheCorpusAsText() throws Exception {
    Path edge = Corpus.root().resolve("edge");
    Footprint footprint;
    List<String> meshes;
    try (ModelCache cache = ModelCache.builder(folder.resolve("cache")).assetRoot(edge).open()) {
      footprint = Footprint.ofAssets(cache, List.of(edge));
      meshes =
          cache.loadModel(edge.resolve("repeated-and-odd-names.glb")).meshes().stream()
              .map(mesh -> mesh.name().isEmpty() ? "unnamed" : mesh.name())
              .toList();
    }
    JsonNode page =
        ask(
            footprint,
            """
        all(".tile").find(tile => tile.ariaLabel === "repeated-and-odd-names.glb").click();
        return { meshes: texts("#meshes td:first-child"), rows: texts("#models tbody button"),
          flags: texts("#bars code"), bars: all(".bar").map(bar => bar.getBoundingClientRect().width),
          scripts: all("script").length, images: all("img").length, text: document.body.innerText };
        """);
    assertThat(footprint.skipped()).isEmpty();
    assertThat(texts(page.get("meshes"))).containsExactlyInAnyOrderElementsOf(meshes);
    assertThat(texts(page.get("rows")))
        .isEqualTo(footprint.models().stream().map(Footprint.Entry::key).toList());
    assertThat(texts(page.get("flags")))
        .isEqualTo(footprint.savings().stream().map(Footprint.Saving::flags).toList());
    List<Double> bars = page.get("bars").valueStream().map(JsonNode::asDouble).toList();
    assertThat(bars).isSorted();
    assertThat(bars.get(0)).isPositive().isLessThan(bars.get(bars.size() - 1));
    assertThat(page.get("scripts").asInt()).as("the page's two and the test's two").isEqualTo(4);
    assertThat(page.get("images").asInt()).isZero();
    assertThat(page.get("text").asText()).contains(ReportNotes.GPU);
  }

  @Test
  @Tag("slow")
  void showsGpuMemoryAndTellsEqualFileNamesApart() throws Exception {
    Path assets = folder.resolve("assets");
    Map<String, String> samples =
        Map.of("a/x/scene.glb", "fern", "b/x/scene.glb", "meadow", "c/other.glb", "rock");
    for (Map.Entry<String, String> sample : samples.entrySet()) {
      Path file = assets.resolve(sample.getKey());
      Files.createDirectories(file.getParent());
      Files.copy(Corpus.home().resolve("samples/" + sample.getValue() + ".glb"), file);
    }
    Files.write(assets.resolve("t.bin"), GlbFiles.triangleBin(0));
    Files.write(assets.resolve("t.gltf"), GlbFiles.gltf("t.bin", "<img src=x>"));
    Footprint footprint;
    try (ModelCache cache = ModelCache.builder(folder.resolve("cache")).assetRoot(assets).open()) {
      footprint = Footprint.ofAssets(cache, List.of(assets));
    }
    JsonNode page =
        ask(
            footprint,
            """
        const labels = texts(".tile bdi");
        all("[data-measure=gpu]")[0].click();
        const area = found => found.getBoundingClientRect().width * found.getBoundingClientRect().height;
        return { labels, first: all(".tile")[0].ariaLabel, share: area(all(".tile")[0]) / area(all("#treemap")[0]),
          column: all("#models tbody td:last-child").map(cell => cell.title), images: texts("#images td:first-child > bdi"),
          advice: texts("#advice-gpu code"), elements: all("img").length, text: document.body.innerText };
        """);
    assertThat(texts(page.get("labels")))
        .contains("a/x/scene.glb", "b/x/scene.glb")
        .doesNotContain("c/other.glb");
    Footprint.Entry largest =
        Collections.max(
            footprint.models(), Comparator.comparingLong(model -> footprint.gpuBytes(model)));
    assertThat(page.get("first").asText()).isEqualTo(largest.key());
    assertThat(
            page.get("share").asDouble()
                * footprint.gpuBytes(footprint.total())
                / footprint.gpuBytes(largest))
        .isBetween(0.99, 1.01);
    assertThat(texts(page.get("column")))
        .isEqualTo(
            footprint.models().stream()
                .map(model -> footprint.gpuBytes(model) + " bytes")
                .toList());
    assertThat(texts(page.get("images"))).contains("bark", "frond", "<img src=x>");
    assertThat(page.get("elements").asInt()).isZero();
    assertThat(texts(page.get("advice")))
        .isNotEmpty()
        .isEqualTo(footprint.gpuRecommendations().stream().map(Footprint.Saving::flags).toList());
    assertThat(page.get("text").asText()).contains(ReportNotes.ESTIMATES);
  }

  @Test
  @Tag("slow")
  void drawsSortsAndFiltersManyModels() throws Exception {
    Measurements measured = new Measurements();
    for (int i = 1; i <= 20_000; i++) {
      int bytes = i == 7 ? 100_000_000 : 100 + i;
      measured.add(
          new ModelSizes(
              i == 7 ? ODD : "model " + i,
              i,
              Map.of(),
              new Contents(List.of(new RecordInfo(ODD, i, bytes, bytes)), List.of()),
              List.of()));
    }
    measured.skip(ODD, ODD);
    Footprint footprint = new Footprint(measured, null);
    JsonNode page =
        ask(
            footprint,
            """
        const area = found => found.getBoundingClientRect().width * found.getBoundingClientRect().height;
        const share = found => area(found) / area(all("#treemap")[0]);
        const first = by => { all(`[data-by=${by}]`)[0].click(); return texts("#models tbody button")[0]; };
        const answer = { tiles: all(".tile").length, rows: all("#models tbody tr").length,
          covered: all(".cell").reduce((sum, cell) => sum + share(cell), 0),
          odd: share(all(".tile").find(tile => tile.ariaLabel.includes("img"))),
          names: texts("h1, #skipped bdi, #legend bdi, #kinds bdi, #models tbody tr:first-child bdi"),
          images: all("img").length, sorted: [first("source"), first("source")] };
        all("#more")[0].click();
        answer.more = all("#models tbody tr").length;
        all("#filter")[0].value = "MODEL 1999";
        all("#filter")[0].dispatchEvent(new Event("input"));
        return { ...answer, filtered: all("#models tbody tr").length };
        """);
    assertThat(
            Stream.of("tiles", "rows", "more", "filtered", "images")
                .map(name -> page.get(name).asInt()))
        .containsExactly(400, 200, 1200, 11, 0);
    assertThat(texts(page.get("names"))).hasSize(5).containsOnly(ODD);
    assertThat(texts(page.get("sorted"))).containsExactly("model 20000", "model 1");
    assertThat(page.get("covered").asDouble()).isBetween(0.99, 1.01);
    assertThat(page.get("odd").asDouble() * footprint.total().storedBytes()).isBetween(99e6, 101e6);
  }
}
