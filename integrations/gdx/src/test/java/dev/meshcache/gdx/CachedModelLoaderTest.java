package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.meshcache.SegmentKind;
import dev.meshcache.examples.Outlines;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Xvfb;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the {@link Checks} with real libGDX and Mesa, in child JVMs. */
@Tag("slow")
class CachedModelLoaderTest {
  private static final Path MODULE = Corpus.home().resolve("integrations/gdx");
  private static final String OLDEST = System.getProperty("java.class.path");
  private static final String NEWEST =
      MODULE.resolve("target/newest-gdx") + File.separator + "*" + File.pathSeparator + OLDEST;
  private static final List<Class<? extends Checks>> MADE =
      List.of(
          ShapeChecks.class,
          MotionChecks.class,
          LookChecks.class,
          LoadingChecks.class,
          ReloadChecks.class);
  private static Xvfb screen;

  @TempDir Path folder;

  @BeforeAll
  static void openScreen() throws IOException {
    screen = Xvfb.start();
  }

  @AfterAll
  static void closeScreen() {
    if (screen != null) {
      screen.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> theOldestLibGdxOnGl2() {
    return run(OLDEST, "1.13", 2, MADE);
  }

  @TestFactory
  Stream<DynamicTest> theNewestLibGdxOnGl3() {
    return run(NEWEST, "1.14", 3, MADE);
  }

  @TestFactory
  Stream<DynamicTest> theCorpus() {
    screen.child(Outlines.class, folder).flags("-Dmeshcache.corpus=" + Corpus.root()).output();
    return run(NEWEST, "1.14", 2, List.of(CorpusChecks.class));
  }

  @Test
  void aGameWithAPackNeedsOnlyTheEngine() {
    Path samples = Corpus.home().resolve("samples");
    try (ModelCache cache =
        ModelCache.builder(folder.resolve("cache"))
            .segments(SegmentKind.PLAIN)
            .assetRoot(samples)
            .include("crate.glb")
            .importOptions(ImportOptions.DEFAULT.withTextures(TextureTarget.BC))
            .open()) {
      cache.pack(samples, folder.resolve("pack"));
    }
    String least =
        Stream.of(OLDEST.split(File.pathSeparator))
            .filter(
                entry ->
                    Path.of(entry).startsWith(MODULE)
                        || entry.matches(".*(cache-engine|badlogic|lwjgl|assertj).*"))
            .collect(Collectors.joining(File.pathSeparator));
    String source = MODULE.resolve("src/test/java/dev/meshcache/gdx/PackGame.java").toString();

    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", least, "-d", folder.toString(), source))
        .as("the compiler's exit code")
        .isZero();
    assertThat(
            screen
                .child(PackGame.class, folder.resolve("pack"), "crate.glb")
                .withoutWriteFlags()
                .classPath(least)
                .output())
        .contains("types registered: true", "drawn: true");
  }

  private Stream<DynamicTest> run(
      String classPath, String version, int gl, List<Class<? extends Checks>> types) {
    Object[] arguments =
        Stream.concat(Stream.of(gl, folder), types.stream().map(Class::getName)).toArray();
    String output =
        screen
            .childWithout("GL_KHR_texture_compression_astc_ldr", Checks.class, arguments)
            .under(gl == 3 ? "LC_ALL=C" : "LC_ALL=C.UTF-8")
            .flags(
                "-Dmeshcache.home=" + Corpus.home(),
                "-Dmeshcache.corpus=" + System.getProperty("meshcache.corpus", ""))
            .classPath(classPath)
            .output();
    assertThat(output).contains("libGDX " + version + " on GL " + gl);
    return types.stream()
        .flatMap(type -> Checks.in(type).stream())
        .map(
            check ->
                dynamicTest(
                    check.getName(),
                    () -> assertThat(output).contains(Checks.PASSED + check.getName() + ";")));
  }
}
