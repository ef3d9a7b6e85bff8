package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Image;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.SegmentKind;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.TextureStage;
import dev.meshcache.loader.internal.texture.decode.ImageFiles;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.testing.Addresses;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A texture is encoded and stored once, and its models obey every guarantee. */
class TextureCachingTest extends TexturedProject {
  @RegisterExtension final CheckedStores stores = new CheckedStores();

  private ModelStore store() {
    return stores.open(cacheDirectory());
  }

  private static long address(Model model, int image) {
    return Addresses.addressOf(model.images().get(image).pixels().level(0));
  }

  /** Returns a stage on a real store, which notes the size of each file that it has encoded. */
  private static TextureStage counting(ModelStore store, Queue<Integer> encoded) {
    return new TextureStage(
        new TextureStore(store),
        job -> {
          encoded.add(job.file().limit());
          return job.run();
        });
  }

  private static Model encode(TextureStage stage, Model source, FormatFamily family, int maxSize) {
    return stage
        .apply(
            source.toData(), 0, new TextureSettings(family, maxSize), Limits.DEFAULT, Lease.FOREVER)
        .model()
        .toModel();
  }

  @Test
  void aTextureIsEncodedAgainOnlyIfItsOwnBytesOrSettingsChange() {
    png("a.png", 64, 64, 10, 255);
    png("copy.png", 64, 64, 10, 255);
    png("b.png", 16, 16, 20, 255);
    ModelCache sources = open();
    Model both = sources.loadModel(modelOf("both.gltf", "a.png", "copy.png", "b.png"));
    Queue<Integer> encoded = new ConcurrentLinkedQueue<>();
    TextureStage stage = counting(store(), encoded);

    IntStream.range(0, 16).parallel().forEach(i -> encode(stage, both, FormatFamily.BC, 0));
    assertThat(encoded).hasSize(2);
    encode(counting(store(), encoded), both, FormatFamily.BC, 64);
    assertThat(encoded).hasSize(2);
    encode(stage, both, FormatFamily.BC, 40);
    encode(stage, both, FormatFamily.BC, 32);
    assertThat(encoded).hasSize(3);
    png("b.png", 16, 16, 21, 255);
    encode(stage, sources.loadModel(root.resolve("both.gltf")), FormatFamily.BC, 0);
    assertThat(encoded).hasSize(4);
    encode(stage, both, FormatFamily.RGBA8, 0);
    assertThat(encoded).hasSize(6);
  }

  @Test
  void theModelsOfARealGameEncodeEachDistinctImageOnce() {
    List<Path> files = Corpus.files("game", ".*\\.(glb|gltf)");
    ModelCache sources = open(settings().assetRoot(Corpus.root()));
    List<Model> models = files.stream().map(sources::loadModel).toList();
    Queue<Integer> encoded = new ConcurrentLinkedQueue<>();
    TextureStage stage = counting(store(), encoded);
    models.parallelStream().forEach(model -> encode(stage, model, FormatFamily.BC, 0));
    assertThat(models).hasSize(197);
    assertThat(encoded)
        .hasSize(
            (int)
                models.stream()
                    .flatMap(it -> it.images().stream())
                    .map(Image::contentId)
                    .distinct()
                    .count());
  }

  @Test
  void aSavedImageReloadsAndTheOtherTexturesStayWhereTheyAre() throws InterruptedException {
    png("a.png", 8, 8, 10, 255);
    png("b.png", 8, 8, 20, 255);
    Path file = modelOf("a.gltf", "a.png", "b.png");
    ModelCache cache = open(RGBA);
    Model before = cache.loadModel(file);
    BlockingQueue<Model> reloads = new LinkedBlockingQueue<>();
    cache.watch(file, reloads::add);
    Path saved = png("b.tmp", 8, 8, 30, 255);
    assertThat(saved.toFile().renameTo(root.resolve("b.png").toFile())).isTrue();

    Model after = next(reloads);
    assertThat(List.of(grey(before, 1), grey(after, 1))).containsExactly(20, 30);
    assertThat(address(after, 0)).isEqualTo(address(before, 0));
    assertThat(cache.getIfResident(file)).isSameAs(after);
  }

  @Test
  void aDamagedTextureIsAMissAndOnlyItIsWrittenAgain() throws IOException {
    png("a.png", 8, 8, 11, 255);
    png("b.png", 8, 8, 22, 255);
    Path file = modelOf("a.gltf", "a.png", "b.png");
    ModelCache first = open(RGBA);
    ByteBuffer levels =
        ByteBuffer.allocate(256)
            .put(first.loadModel(file).images().get(1).pixels().level(0))
            .flip();
    first.close();
    ByteBuffer segment =
        Mappings.map(Folders.files(cacheDirectory().resolve("segments")).get(0), true);
    int at = 0;
    while (!segment.slice(at, levels.limit()).equals(levels)) {
      at += 64;
    }
    segment.put(at, (byte) 0);

    ModelCache cache = open(RGBA);
    assertThat(cache.explain(file).reason()).isEqualTo(Explanation.Reason.DAMAGED);
    LoadResult healed = cache.load(file);
    assertThat(healed.outcome()).isEqualTo(LoadResult.Outcome.IMPORTED);
    assertThat(List.of(grey(healed.model(), 0), grey(healed.model(), 1))).containsExactly(11, 22);
    assertThat(cache.stats().store().deadBytes()).isLessThan(2 * 512);
    assertThat(store().verify().isSound()).isTrue();
  }

  @Test
  void pruneDropsTheTexturesThatNoModelIsLeftToUse() throws IOException {
    png("shared.png", 8, 8, 11, 255);
    png("own.png", 8, 8, 22, 255);
    Path gone = modelOf("gone.gltf", "shared.png", "own.png");
    Path kept = modelOf("kept.gltf", "shared.png");
    ModelCache cache = open(RGBA);
    Set<String> keys = ModelAccess.entry(cache.loadModel(gone)).textures().keySet();
    cache.loadModel(kept);
    Files.delete(gone);

    assertThat(cache.prune()).containsExactly("gone.gltf?textures=rgba8");
    ModelStore store = store();
    assertThat(keys)
        .hasSize(2)
        .filteredOn(key -> StoreAccess.peekEntry(store, key) != null)
        .hasSize(1);
    assertThat(cache.load(kept).outcome()).isEqualTo(LoadResult.Outcome.RESTORED);
  }

  @Test
  void texturesPastTheBudgetLoadUncachedAndEvictNothing() {
    png("small.png", 8, 8, 11, 255);
    String[] large =
        IntStream.range(0, 8)
            .mapToObj(i -> png(i + ".png", 256, 256, i, 255).getFileName().toString())
            .toArray(String[]::new);
    ModelCache cache = open(settings().importOptions(RGBA).maxBytes(2 << 20));
    cache.loadModel(modelOf("small.gltf", "small.png"));

    LoadResult result = cache.load(modelOf("large.gltf", large));
    assertThat(result.outcome()).isEqualTo(LoadResult.Outcome.UNCACHED);
    assertThat(grey(result.model(), 7)).isEqualTo(7);
    assertThat(failures).singleElement().asString().contains("budget");
    assertThat(store().keys()).containsExactly("small.gltf?textures=rgba8");
    assertThat(address(cache.loadModel(modelOf("again.gltf", large)), 3))
        .isEqualTo(address(result.model(), 3));
  }

  @Test
  void texturesThatTurnOutTooLargeThroughTheirAlphaEvictNothing() {
    String[] large =
        IntStream.range(0, 24)
            .mapToObj(i -> png(i + ".png", 256, 256, i, 100).getFileName().toString())
            .toArray(String[]::new);
    String images =
        Arrays.stream(large)
            .map(name -> "{'uri':'" + name + "'}")
            .collect(Collectors.joining(",", "'images':[", "]"));
    ModelCache cache =
        open(settings().importOptions(RGBA.withTextures(TextureTarget.BC)).maxBytes(2 << 20));
    cache.loadModel(modelOf("small.gltf", large[0]));
    long used = cache.stats().store().diskBytes();
    assertThat(cache.load(model("large.gltf", images)).outcome())
        .isEqualTo(LoadResult.Outcome.UNCACHED);
    assertThat(cache.stats().store().diskBytes()).isEqualTo(used);
    assertThat(store().keys()).hasSize(1);
  }

  @Test
  @Tag("slow")
  void uncachedTexturesPastTheLimitOfDirectMemoryStillLoad() {
    List<Object> arguments = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      arguments.add(
          modelOf(i + ".gltf", png(i + ".png", 1024, 1024, i, 255).getFileName().toString()));
    }
    assertThat(
            ChildJvm.of(Holder.class, arguments.toArray())
                .flags("-Xmx96m")
                .withoutWriteFlags()
                .output())
        .contains("holds 24", "24 uncached loads");
  }

  @Test
  void anExportDecodesWhereTheCacheDoes() {
    write("a.tga", ImageFiles.tga(4, 4, (x, y) -> -1).array());
    Model model = open().loadModel(modelOf("a.gltf", "a.tga"));
    Path out = temp.resolve("a.glb");
    assertThat(Glb.write(model, out, open(settings().isolateImports(Duration.ofMillis(1)))))
        .singleElement()
        .asString()
        .contains("time limit");
    Glb.write(model, out, open(settings().isolateImports(Duration.ofMinutes(2))));
    assertThat(ImageFiles.decode(open().loadModel(out).images().get(0).bytes()))
        .hasSize(16)
        .containsOnly(-1);
  }

  @Test
  void aDecoderThatRunsOutOfTimeLeavesAWarningThatIsNotCached() {
    png("a.png", 8, 8, 11, 255);
    Path file = modelOf("a.gltf", "a.png");
    LoadResult result =
        open(settings().importOptions(RGBA).isolateImports(Duration.ofMillis(1))).load(file);
    assertThat(result.outcome()).isEqualTo(LoadResult.Outcome.UNCACHED);
    assertThat(result.model().warnings())
        .singleElement()
        .asString()
        .contains("a.png", "time limit");
    assertThat(grey(open(RGBA).loadModel(file), 0)).isEqualTo(11);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @Tag("slow")
  void anIsolatedImportAndARestoreLoadNoNativeCode() {
    png("a.png", 8, 8, 11, 255);
    Path file = modelOf("a.gltf", "a.png");
    assertThat(ChildJvm.of(Child.class, file, "isolated").output())
        .contains("IMPORTED", "natives: false");
    assertThat(
            ChildJvm.of(Child.class, file, "own")
                .withoutWriteFlags()
                .flags("--limit-modules", "java.base")
                .output())
        .contains("RESTORED", "natives: false");
    png("a.png", 8, 8, 12, 255);
    assertThat(ChildJvm.of(Child.class, file, "own").output())
        .contains("IMPORTED", "natives: true");
  }

  /** Decoded together, they would take 2 GiB before any mipmap. */
  @Test
  @EnabledOnOs(OS.LINUX)
  @Tag("slow")
  void memoryIsBoundedHoweverManyLargeImagesAModelHas() {
    byte[] image = Folders.read(png("8k.png", 8192, 8192, 11, 255));
    // A decoder ignores what follows the image, and the cache sees another file.
    String[] names =
        IntStream.range(0, 8)
            .mapToObj(
                i ->
                    write(i + ".png", Arrays.copyOf(image, image.length + i))
                        .getFileName()
                        .toString())
            .toArray(String[]::new);
    String output =
        ChildJvm.of(Child.class, modelOf("a.gltf", names), "own")
            .flags("-Xmx128m", "-XX:ActiveProcessorCount=8")
            .output();
    assertThat(output).contains("IMPORTED");
    assertThat(Long.parseLong(output.replaceAll("(?s).*peak: (\\d+).*", "$1")))
        .isBetween(256L << 10, 1200L << 10);
  }

  /** Loads a file with BC textures, and prints what that took. */
  static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException, InterruptedException {
      Path file = Path.of(args[0]);
      ModelCache.Builder settings =
          ModelCache.builder(file.resolveSibling(".meshcache"))
              .assetRoot(file.getParent())
              .importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.BC));
      try (ModelCache cache =
          (args[1].equals("own") ? settings : settings.isolateImports(Duration.ofMinutes(2)))
              .open()) {
        CompletableFuture<LoadResult> load = CompletableFuture.supplyAsync(() -> cache.load(file));
        long peak = 0;
        for (; !load.isDone(); Thread.sleep(5)) {
          // Pages of the store's files are the kernel's to drop, and do not count.
          peak =
              Math.max(
                  peak,
                  Long.parseLong(
                      Files.readString(Path.of("/proc/self/status"))
                          .replaceAll("(?s).*RssAnon:\\s*(\\d+).*", "$1")));
        }
        LoadResult result = load.join();
        System.out.println(
            result.outcome() + " " + result.model().images().get(0).pixels().level(0));
        System.out.println(
            "natives: " + Files.readString(Path.of("/proc/self/maps")).contains("lwjgl"));
        System.out.println("peak: " + peak + " KiB");
      }
    }
  }

  /** Loads files with RGBA8 textures, and holds them all. */
  static final class Holder {
    private Holder() {}

    public static void main(String[] args) {
      Path root = Path.of(args[0]).getParent();
      try (ModelCache cache =
          ModelCache.builder(root.resolve(".meshcache"))
              .importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.RGBA8))
              // Without its flags, so that nothing can be stored.
              .segments(SegmentKind.CHRONICLE)
              .open()) {
        System.out.println(
            "holds " + Arrays.stream(args).map(Path::of).map(cache::loadModel).toList().size());
        System.out.println(cache.stats());
      }
    }
  }
}
