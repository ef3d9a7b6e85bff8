package dev.meshcache.internal.natives;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Loading, in JVMs that have a home, a temporary folder and a working directory of their own. */
@EnabledOnOs(OS.LINUX)
class NativeLibraryTest {
  private static final String WORKS = "encoded 18 bytes\n";
  private static final String[] FILES = {
    "lwjgl.jar", "liblwjgl.so", "lwjgl-meshoptimizer.jar", "liblwjgl_meshoptimizer.so"
  };

  @TempDir Path folder;
  private Path home;
  private Path temporary;
  private Path working;

  @BeforeEach
  void makeFolders() throws IOException {
    home = Files.createDirectory(folder.resolve("my home"));
    temporary = Files.createDirectory(folder.resolve("tmp"));
    working = Files.createDirectory(folder.resolve("work"));
  }

  @Test
  void racingProcessesShareOneCopyInTheUsersCache() throws Exception {
    List<Process> racers = List.of(start(Encode.class), start(Encode.class), start(Encode.class));

    for (Process racer : racers) {
      assertThat(output(racer)).isEqualTo(WORKS);
    }
    assertThat(files(home.resolve(".cache/meshcache/natives"))).containsExactlyInAnyOrder(FILES);
    assertThat(temporary).isEmptyDirectory();
    assertThat(working).isEmptyDirectory();
  }

  @Test
  void withoutAUsableHomeTheTemporaryFolderServes() throws Exception {
    Files.createFile(home.resolve(".cache"));

    assertThat(output(start(Encode.class))).isEqualTo(WORKS);
    assertThat(output(start(Encode.class, "-Duser.home=?"))).isEqualTo(WORKS);
    assertThat(files(temporary)).containsExactlyInAnyOrder(FILES);
    assertThat(working).isEmptyDirectory();
  }

  @Test
  void aTemporaryNameThatIsTakenIsAvoided() throws Exception {
    Path taken = temporary.resolve("meshcache-natives-" + Integer.toHexString("?".hashCode()));
    Files.createSymbolicLink(taken, working);

    assertThat(output(start(Encode.class, "-Duser.home=?", "-Duser.name=?"))).isEqualTo(WORKS);
    assertThat(temporary.toFile().listFiles()).containsExactly(taken.toFile());
    assertThat(working).isEmptyDirectory();
  }

  @Test
  void aChosenFolderIsTheOnlyOneTried() throws Exception {
    Path chosen = folder.resolve("chosen");
    Path file = Files.createFile(folder.resolve("file"));

    assertThat(output(start(Encode.class, "-Dmeshcache.natives.dir=" + chosen))).isEqualTo(WORKS);
    assertThat(files(chosen)).containsExactlyInAnyOrder(FILES);
    assertThat(output(start(Encode.class, "-Dmeshcache.natives.dir=" + file)))
        .contains("meshoptimizer cannot be loaded: in " + file, "-Dmeshcache.natives.dir");
    assertThat(home).isEmptyDirectory();
  }

  @Test
  void theEnginesPropertiesAreNeitherObeyedNorChanged() throws Exception {
    Process child =
        start(
            Encode.class,
            "-Dorg.lwjgl.librarypath=" + working,
            "-Dorg.lwjgl.libname=other",
            "-Dorg.lwjgl.system.SharedLibraryExtractPath=" + working,
            "-Dorg.lwjgl.system.SharedLibraryExtractForce=true",
            "-Dorg.lwjgl.system.allocator=jemalloc",
            "-Dorg.lwjgl.util.Debug=true",
            "-Dorg.lwjgl.util.DebugAllocator=true");

    assertThat(output(child)).isEqualTo(WORKS);
    assertThat(working).isEmptyDirectory();
  }

  @Test
  void copiesOfMeshcacheInSeparateClassLoadersAllWork() throws Exception {
    assertThat(output(start(Plugins.class))).isEqualTo(WORKS.repeat(3));
  }

  @Test
  void aFailureSaysWhatIsLacking() throws Exception {
    assertThat(output(start(Encode.class, "-Dos.arch=riscv64")))
        .contains("meshoptimizer cannot be loaded", "but this is Linux on riscv64");
    assertThat(output(start(Encode.class, "--limit-modules=java.base")))
        .containsAnyOf(
            "it needs the module jdk.unsupported", Runtime.version().feature() < 25 ? "\0" : WORKS);
  }

  private Process start(Class<?> main, String... flags) throws IOException {
    ProcessBuilder builder =
        ChildJvm.of(main)
            .withoutWriteFlags()
            .flags("-Duser.home=" + home, "-Djava.io.tmpdir=" + temporary)
            .flags(flags)
            .builder();
    builder.environment().remove("XDG_CACHE_HOME");
    return builder.directory(working.toFile()).start();
  }

  private static String output(Process child) throws IOException {
    return new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }

  private static List<String> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).map(file -> file.getFileName().toString()).toList();
    }
  }

  public static final class Encode {
    public static void main(String[] args) {
      Map<Object, Object> before = Map.copyOf(System.getProperties());
      IntBuffer triangle =
          ByteBuffer.allocateDirect(12).order(ByteOrder.nativeOrder()).asIntBuffer();
      triangle.put(0, new int[] {0, 1, 2});
      // An interrupt would close a channel that unpacks.
      Thread.currentThread().interrupt();
      try {
        int size = Meshoptimizer.get().encodeIndexBuffer(NativeMemory.get().allocate(99), triangle);
        System.out.println("encoded " + size + " bytes");
      } catch (UnsatisfiedLinkError e) {
        System.out.println(e.getMessage());
      }
      if (!Thread.interrupted() || !before.equals(System.getProperties())) {
        System.out.println("changed the interrupt flag or a property");
      }
    }
  }

  static final class Plugins {
    public static void main(String[] args) throws Exception {
      List<URL> path = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        path.add(Path.of(entry).toUri().toURL());
      }
      Encode.main(args);
      for (int i = 0; i < 2; i++) {
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
            .loadClass(Encode.class.getName())
            .getMethod("main", String[].class)
            .invoke(null, (Object) args);
      }
    }
  }
}
