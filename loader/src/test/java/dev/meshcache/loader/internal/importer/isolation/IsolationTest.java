package dev.meshcache.loader.internal.importer.isolation;

import static dev.meshcache.loader.internal.importer.ModelFolder.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.ModelData;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.ModelDigest;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@Tag("slow")
class IsolationTest {
  private static final Duration AMPLE = Duration.ofMinutes(2);

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @Test
  void oneChildServesEveryFormatAndEndsOnClose() {
    ProcessHandle child;
    try (ModelCache cache = models.builder("same").isolateImports(AMPLE).open()) {
      assertThat(children(ProcessHandle.current())).isEmpty();
      models.write("quad.mtl", sample("quad.mtl").replace("wood", "gone"));
      assertThat(cache.loadModel(models.write("a.obj", sample("quad.obj"))).warnings())
          .singleElement()
          .asString()
          .contains("gone.png");
      child = onlyChild();
      for (String name : List.of("quad.obj", "rig.fbx", "scene.dae", "draco-grid.gltf")) {
        String expected = ModelDigest.of(models.loadSample(name));
        assertThat(ModelDigest.of(cache.loadModel(models.write(name, sample(name)))))
            .isEqualTo(expected);
      }
      assertThatThrownBy(() -> cache.loadModel(models.write("bad.obj", "v 1\n")))
          .isInstanceOf(ImportException.class)
          .hasMessageContaining("bad.obj: line 1");
      models.write("../../outside.bin", GeneratedFiles.triangle());
      Path escaping = models.write("old.gltf", GeneratedFiles.version1("b", "../../outside.bin"));
      assertThatThrownBy(() -> cache.loadModel(escaping))
          .hasMessageContaining("outside the asset root");
      assertThat(onlyChild()).isEqualTo(child);
    }
    assertThat(child.isAlive()).isFalse();
  }

  @Test
  void aChildThatDiesDuringAnImportFailsOnlyThatImport() throws IOException {
    try (BuiltInImporters importer = new BuiltInImporters(AMPLE)) {
      SourceFiles fatal = new Quad(() -> onlyChild().destroyForcibly());
      assertThatThrownBy(() -> importer.read("3ds", fatal))
          .isInstanceOf(ImportFailure.class)
          .hasMessageContainingAll("quad.3ds: ", "crashed");
      assertThat(importer.read("3ds", new Quad(() -> {})).meshes()).hasSize(1);
    }
  }

  @Test
  void aChildThatDiesBetweenImportsFailsNone() {
    try (ModelCache cache = models.builder("between").isolateImports(AMPLE).open()) {
      cache.loadModel(models.write("a.stl", sample("quad.stl")));
      onlyChild().destroyForcibly();
      assertThat(cache.loadModel(models.write("b.stl", sample("quad.stl"))).meshes()).hasSize(1);
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aChildThatHangsIsStoppedAtTheTimeLimit() throws Exception {
    try (ModelCache cache = models.builder("hang").isolateImports(Duration.ofSeconds(8)).open()) {
      cache.loadModel(models.write("a.stl", sample("quad.stl")));
      ProcessHandle hung = onlyChild();
      assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + hung.pid()).start().waitFor())
          .isZero();
      Path file = models.write("b.gltf", sample("draco-grid.gltf"));
      assertThatThrownBy(() -> cache.loadModel(file))
          .isInstanceOf(ImportException.class)
          .hasMessageContainingAll("b.gltf: ", "time limit of 8000 ms");
      assertThat(hung.isAlive()).isFalse();
      assertThat(cache.loadModel(file).meshes()).hasSize(2);
    }
  }

  @Test
  void closingEndsAnImportThatIsRunning() {
    BuiltInImporters importer = new BuiltInImporters(AMPLE);
    assertThatThrownBy(() -> importer.read("3ds", new Quad(importer::close)))
        .hasMessageContaining("closed");
    assertThat(children(ProcessHandle.current())).isEmpty();
  }

  @Test
  void aBusyChildDiesWithItsParent() throws Exception {
    Process parent = ChildJvm.of(Parent.class, "hang").start();
    try {
      assertThat(parent.inputReader().readLine()).isEqualTo("waiting");
      ProcessHandle child = children(parent.toHandle()).get(0);
      parent.destroyForcibly();
      // Where nothing reaps orphans the process stays listed, but its command line is gone.
      while (child.isAlive() && child.info().command().isPresent()) {
        Thread.sleep(50);
      }
    } finally {
      parent.destroyForcibly();
    }
  }

  @Test
  void aSingleJarIsEnoughAndTheParentLoadsNoNativeCode(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("all in one.jar");
    shade(jar);
    assertThat(classesOfParent("finish", jar))
        .contains("ImportProcessPool")
        .doesNotContain("org.lwjgl", ".natives.");
    assertThat(classesOfParent("in-process", jar)).contains("org.lwjgl", ".natives.");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot see the arguments of a process")
  void theChildUnpacksWhereOurPropertySaysAndIsNotToldTheEngines(@TempDir Path folder) {
    Path ours = folder.resolve("ours");
    String output =
        ChildJvm.of(Parent.class, "arguments")
            .flags("-Dmeshcache.natives.dir=" + ours, "-Dorg.lwjgl.librarypath=" + folder)
            .output();
    assertThat(output)
        .contains("vertices 4", "-Dmeshcache.natives.dir")
        .doesNotContain("org.lwjgl");
    assertThat(ours)
        .isDirectoryRecursivelyContaining(file -> file.getFileName().toString().contains("assimp"));
  }

  @Test
  void aPlugInsClassLoaderIsEnough() throws URISyntaxException {
    Path host = Path.of(Host.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String output =
        ChildJvm.of(Host.class, System.getProperty("java.class.path"), Parent.class.getName())
            .classPath(host.toString())
            .output();
    assertThat(output.strip()).isEqualTo("vertices 4");
  }

  @Test
  void missingNativesAreNamed() {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.matches(".*natives[-/\\\\]assimp.*"))
            .collect(Collectors.joining(File.pathSeparator));
    assertThat(ChildJvm.of(Parent.class, "finish").classPath(classPath).run().output())
        .contains(
            "quad.3ds: needs Assimp, which could not be loaded: dev.meshcache:meshcache-natives-assimp is not on the class path");
  }

  private static String classesOfParent(String mode, Path jar) throws IOException {
    Path log = jar.resolveSibling(mode + ".log");
    String output =
        ChildJvm.of(Parent.class, mode)
            .classPath(jar.toString())
            .flags("-Xlog:class+load:file=\"" + log + "\":none")
            .output();
    assertThat(output.strip()).isEqualTo("vertices 4");
    return Files.readAllLines(log).stream()
        .map(line -> line.split(" ", 2)[0])
        .collect(Collectors.joining("\n"));
  }

  private static void shade(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Multi-Release", "true");
    Set<String> names = new HashSet<>(Set.of(JarFile.MANIFEST_NAME));
    try (JarOutputStream out =
        new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)), manifest)) {
      out.setLevel(0);
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        Path path = Path.of(entry);
        boolean folder = Files.isDirectory(path);
        if (folder || path.getFileName().toString().matches("(joml|meshcache).*")) {
          try (FileSystem zip = folder ? null : FileSystems.newFileSystem(path)) {
            copy(folder ? path : zip.getPath("/"), out, names);
          }
        }
      }
    }
  }

  private static void copy(Path root, JarOutputStream out, Set<String> names) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = root.relativize(file).toString().replace('\\', '/');
        if (names.add(name)) {
          out.putNextEntry(new JarEntry(name));
          Files.copy(file, out);
        }
      }
    }
  }

  private static List<ProcessHandle> children(ProcessHandle parent) {
    return parent.children().toList();
  }

  private static ProcessHandle onlyChild() {
    List<ProcessHandle> children = children(ProcessHandle.current());
    assertThat(children).hasSize(1);
    return children.get(0);
  }

  /** A quad that needs Assimp, whose look-up for its texture marks the middle of an import. */
  private record Quad(Runnable midway, boolean isolated) implements SourceFiles {
    Quad(Runnable midway) {
      this(midway, true);
    }

    @Override
    public String name() {
      return "quad.3ds";
    }

    @Override
    public ByteBuffer bytes() {
      String file =
          "TU2YAAAAPT2SAAAA/68gAAAAAKAIAAAAbQAAohIAAAAAowwAAABhLnBuZwAAQGwAAABhAABBZAAA"
              + "ABBBOAAAAAQAAAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAA"
              + "IEEmAAAAAgAAAAEAAgAAAAAAAgADAAAAMEEOAAAAbQACAAAAAQA=";
      return ByteBuffer.wrap(Base64.getDecoder().decode(file)).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public ByteBuffer find(String reference) {
      midway.run();
      return null;
    }

    @Override
    public ByteBuffer allocate(long bytes) {
      if (isolated) {
        throw new AssertionError("only the child decodes");
      }
      return ByteBuffer.allocate((int) bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public void warn(String message) {}

    @Override
    public Limits limits() {
      return Limits.DEFAULT;
    }
  }

  /** Runs a main class as a plug-in, from a class path that its JVM does not know. */
  static final class Host {
    private Host() {}

    public static void main(String[] args) throws Exception {
      List<URL> urls = new ArrayList<>();
      for (String entry : args[0].split(File.pathSeparator)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      ClassLoader plugIn =
          new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      Method main = plugIn.loadClass(args[1]).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[] {"finish"});
    }
  }

  /** An application that imports in isolation, and never closes its importer. */
  static final class Parent {
    private Parent() {}

    public static void main(String[] args) throws IOException {
      Runnable hang =
          () -> {
            System.out.println("waiting");
            new CompletableFuture<>().join();
          };
      boolean isolated = !args[0].equals("in-process");
      ModelData model =
          new BuiltInImporters(isolated ? Duration.ofMinutes(2) : null)
              .read("3ds", new Quad(args[0].equals("hang") ? hang : () -> {}, isolated));
      if (args[0].equals("arguments")) {
        ProcessHandle.current().children().forEach(child -> System.out.println(child.info()));
      }
      System.out.println(
          "vertices " + model.meshes().get(0).primitives().get(0).geometry().vertexCount());
    }
  }
}
