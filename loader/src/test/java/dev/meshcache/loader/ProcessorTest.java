package dev.meshcache.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Interpolation;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.NodeData;
import dev.meshcache.Transform;
import dev.meshcache.loader.Explanation.Reason;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessorTest extends Project {
  private static final Path SAMPLES = Corpus.home().resolve("samples");

  private record Step(String id, UnaryOperator<ModelData> change) implements Processor {
    @Override
    public ModelData process(ModelData model) {
      return change.apply(model);
    }
  }

  private final AtomicInteger runs = new AtomicInteger();

  /** Appends its ID to the attachment "log". */
  private Processor logging(String id) {
    return new Step(
        id,
        model -> {
          runs.incrementAndGet();
          ByteBuffer before = model.attachment("log");
          String log = (before == null ? "" : UTF_8.decode(before) + ", ") + id;
          return model.toBuilder().attachment("log", UTF_8.encode(log)).build();
        });
  }

  private static Processor attaching(int bytes) {
    return new Step(
        "zeros/1", it -> it.toBuilder().attachment("zeros", ByteBuffer.allocate(bytes)).build());
  }

  private static String log(Model model) {
    return UTF_8.decode(model.attachment("log")).toString();
  }

  private static Geometry geometry(ModelData model) {
    return model.meshes().get(0).primitives().get(0).geometry();
  }

  private Path triangle() {
    return write("a.glb", GlbFiles.glb(3, GlbFiles.UNSIGNED_INT, 1));
  }

  @Test
  void theyRunOnceInOrderAndAfterTheTransforms() {
    Path file = triangle();
    List<IndexType> seen = new ArrayList<>();
    Processor watching =
        new Step(
            "watch",
            model -> {
              seen.add(geometry(model).indexType());
              return model;
            });
    ModelCache.Builder settings =
        settings()
            .processor(watching)
            .processor(logging("b/1"))
            .processor(logging("a/1"))
            .importOptions(ImportOptions.DEFAULT.withNarrow(true));

    assertThat(log(open(settings).loadModel(file))).isEqualTo("b/1, a/1");
    assertThat(log(open(settings).loadModel(file))).isEqualTo("b/1, a/1");
    assertThat(runs).hasValue(2);
    assertThat(seen).containsExactly(IndexType.UINT16);
    assertThat(open().keys())
        .containsExactly("a.glb?narrow&processor=watch&processor=b/1&processor=a/1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nav/3?cell=0.2", "nav/2&processor=x", "nav/2%26", "h\u00f6he 2"})
  void anotherIdImportsAgainAndExplainNamesIt(String id) {
    Path file = triangle();
    ModelCache old = open(settings().processor(logging("nav/2")));
    old.loadModel(file);
    ModelCache cache = open(settings().processor(logging(id)));

    assertThat(cache.explain(file).reason()).isEqualTo(Reason.OTHER_OPTIONS);
    assertThat(cache.explain(file).message())
        .isEqualTo(
            "it is cached with processor \"nav/2\", and this cache has processor \"" + id + "\"");
    assertThat(log(cache.loadModel(file))).isEqualTo(id);
    assertThat(cache.explain(file).isHit()).isTrue();
    assertThat(old.explain(file).isHit()).isTrue();
    assertThat(open().explain(file).message()).contains('"' + id + '"').endsWith("no processor");
    assertThat(open().loadModel(file).attachment("log")).isNull();
  }

  @Test
  void theirEntriesGoWithTheSource() throws IOException {
    Path file = triangle();
    ModelCache cache = open(settings().processor(logging("nav/3?cell=0.2")));
    cache.loadModel(file);
    assertThat(open().prune()).isEmpty();
    Files.delete(file);
    assertThat(open().prune()).containsExactly("a.glb?processor=nav/3?cell=0.2");
  }

  @ParameterizedTest
  @MethodSource
  void oneThatThrowsFailsThatLoadAlone(Throwable thrown) {
    Path bad = write("bad.list", "bad");
    Path good = write("good.list", "good");
    Processor picky = new Step("picky/1", it -> it.asset().contains("bad") ? sneak(thrown) : it);
    ModelCache cache = open(settings().processor(picky));

    assertThatThrownBy(() -> cache.loadModel(bad))
        .isInstanceOf(ImportException.class)
        .hasMessage(bad + ": processor \"picky/1\" failed with " + thrown)
        .hasCauseReference(thrown);
    assertThat(failures).hasSize(1);
    assertThat(cache.preload(List.of(bad, good)).join().failures()).hasSize(1);
    assertThat(cache.keys()).containsExactly("good.list?processor=picky/1");
  }

  static Stream<Throwable> oneThatThrowsFailsThatLoadAlone() {
    return Stream.of(
        new IllegalStateException("no floor"),
        new ImportException("other.glb", "is broken"),
        new IOException("no tool"),
        new AssertionError(),
        new Throwable("from Kotlin"),
        new NoClassDefFoundError("Recast"),
        new StackOverflowError());
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> ModelData sneak(Throwable thrown) throws T {
    throw (T) thrown;
  }

  @Test
  void nullAndBadIdsAreNamed() {
    assertThatThrownBy(
            () -> open(settings().processor(new Step("x", it -> null))).loadModel(triangle()))
        .hasMessageEndingWith("a.glb: processor \"x\" returned null")
        .hasNoCause();
    for (String id : new String[] {null, " ", "x".repeat(1025), "\ud83d"}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> settings().processor(new Step(id, it -> it)))
          .withMessageContaining(Step.class.getName());
    }
  }

  @Test
  void theLimitsHoldForWhatTheyMake() {
    Path file = triangle();
    ImportLimits limits = ImportLimits.DEFAULT.withMaxDecodedBytes(10_000).withMaxObjects(50);
    NodeData node = NodeData.of("", Transform.IDENTITY, 0);
    Processor crowd =
        new Step("crowd/1", it -> it.toBuilder().nodes(Collections.nCopies(51, node)).build());
    Processor busy =
        new Step(
            "busy/1", it -> it.toBuilder().animations(Collections.nCopies(2, clip(26))).build());
    Processor large =
        new Step(
            "large/1", it -> ModelData.of(Geometry.builder().positions(new float[2700]).build()));

    assertThatThrownBy(
            () -> open(settings().limits(limits).processor(attaching(10_000))).loadModel(file))
        .isInstanceOf(ImportException.class)
        .hasMessageContainingAll("a.glb", "processor \"zeros/1\"", "maxDecodedBytes");
    assertThatThrownBy(() -> open(settings().limits(limits).processor(large)).loadModel(file))
        .hasMessageContainingAll("a.glb", "processor \"large/1\"", "maxDecodedBytes");
    assertThatThrownBy(() -> open(settings().limits(limits).processor(crowd)).loadModel(file))
        .hasMessageContainingAll("a.glb", "50 nodes after processor \"crowd/1\"", "maxObjects");
    assertThatThrownBy(() -> open(settings().limits(limits).processor(busy)).loadModel(file))
        .hasMessageContainingAll("50 animation channels after processor \"busy/1\"", "maxObjects");
    assertThat(open().keys()).isEmpty();
    Model fits = open(settings().limits(limits).processor(attaching(9000))).loadModel(file);
    assertThat(fits.attachment("zeros").remaining()).isEqualTo(9000);
  }

  private static Animation clip(int channels) {
    Keyframes keys =
        new Keyframes(
            Metadata.NONE,
            Attribute.ofFloats("input", 1, new float[1]),
            Attribute.ofFloats("output", 3, new float[3]),
            Interpolation.STEP);
    Channel channel = new Channel(Metadata.NONE, 0, 0, "scale", Metadata.NONE);
    return new Animation(Metadata.NONE, Collections.nCopies(channels, channel), List.of(keys));
  }

  @Test
  @Tag("slow")
  void attachmentsCountWhereUncachedModelsAreHeldInMemory() {
    Path obstacle = write("obstacle", "a file");
    Path other = write("b.glb", GlbFiles.glb(3, GlbFiles.UNSIGNED_INT, 2));

    assertThat(
            ChildJvm.of(Uncached.class, obstacle, triangle(), other)
                .withoutWriteFlags()
                .flags("-Xmx64m")
                .output())
        .contains("first held: false, last held: true");
  }

  /** Has room for 8 MiB of models that nobody refers to. */
  static final class Uncached {
    public static void main(String[] args) {
      Path first = Path.of(args[1]);
      Path last = Path.of(args[2]);
      try (ModelCache cache =
          ModelCache.builder(Path.of(args[0], "cache")).processor(attaching(5 << 20)).open()) {
        cache.loadModel(first);
        cache.loadModel(last);
        System.gc();
        System.out.println(
            "first held: "
                + (cache.getIfResident(first) != null)
                + ", last held: "
                + (cache.getIfResident(last) != null));
      }
    }
  }

  /** The model is large enough to lie in a file that its import would otherwise unmap. */
  @Test
  void oneMayKeepWhatItWasGiven() {
    Path file = write("a.glb", GlbFiles.glb(400_000, GlbFiles.UNSIGNED_INT, 1));
    List<ModelData> kept = new ArrayList<>();
    Processor keeping = new Step("keep", model -> kept.add(model) ? model : null);
    Model model = open(settings().processor(keeping)).loadModel(file);
    assertThat(ModelDigest.of(kept.get(0))).isEqualTo(ModelDigest.of(model));
  }

  @Test
  void aModelBuiltFromNothingIsStillCompressedAndPacked() {
    triangle();
    Processor fresh =
        new Step(
            "fresh",
            it -> ModelData.builder().attachment("zeros", ByteBuffer.allocate(64_000)).build());
    ImportOptions options = ImportOptions.DEFAULT.withCompression(Compression.ALL);
    open(settings().processor(fresh).importOptions(options)).pack(root, temp.resolve("pack"));

    try (ModelStore pack = ModelStore.openReadOnly(temp.resolve("pack"))) {
      assertThat(pack.require("a.glb").attachment("zeros")).isEqualTo(ByteBuffer.allocate(64_000));
      assertThat(Footprint.ofStore(pack).total().parts())
          .contains(new Footprint.Part("attachment", 1000, 0, 64_000));
    }
  }

  @Test
  void attachmentsOutliveTheTextureStageAndExportSaysThatItDropsThem() {
    ModelCache cache = open(settings().processor(logging("a")).importOptions(TexturedProject.RGBA));
    Model crate = cache.loadModel(SAMPLES.resolve("crate.glb"));

    assertThat(crate.images().get(0).pixels()).isNotNull();
    assertThat(log(crate)).isEqualTo("a");
    assertThat(Glb.write(crate, temp.resolve("out.glb")))
        .containsExactly("attachment \"log\" is left out");
  }

  @Test
  void aReportCountsAttachmentsAndOmitsTheOptionsThatAProcessorCannotBear() {
    Processor shading =
        new Step(
            "shade",
            it ->
                it.toBuilder()
                    .attachment("ao", geometry(it).attribute("NORMAL").bytes().limit(20))
                    .build());
    List<Path> crate = List.of(SAMPLES.resolve("crate.glb"));
    Footprint plain = Footprint.ofAssets(open(), crate);
    Footprint report = Footprint.ofAssets(open(settings().processor(shading)), crate);

    assertThat(report.skipped()).isEmpty();
    assertThat(report.total().parts()).contains(new Footprint.Part("attachment", 20, 0, 20));
    assertThat(report.gpuBytes(report.total())).isEqualTo(plain.gpuBytes(plain.total()));
    assertThat(plain.savings())
        .extracting(Footprint.Saving::flags)
        .contains("--attributes POSITION");
    assertThat(report.savings())
        .extracting(Footprint.Saving::flags)
        .contains("--optimize")
        .doesNotContain("--attributes POSITION");
  }
}
