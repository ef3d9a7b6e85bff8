package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.access.Packs;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.Mounts;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Machines and runtimes on which a store cannot be written, each in a JVM of its own. */
@EnabledOnOs(OS.LINUX)
class RuntimeFaultTest {
  @TempDir Path temp;
  private Path directory;

  @BeforeEach
  void makeAPack() {
    directory = temp.resolve("pack");
    Packs.write(directory, Map.of("props/crate.glb", Meshes.model(70_000, 0).toModel()));
  }

  /** Reads the pack, then tries a large and a small put. It uses nothing but the engine. */
  static final class User {
    public static void main(String[] args) {
      List<String> options = List.of(args);
      ModelStore.Builder builder = ModelStore.builder(Path.of(args[0]));
      if (options.contains("chronicle")) {
        builder.segments(SegmentKind.CHRONICLE);
      }
      try (ModelStore store =
          options.contains("read-only") ? builder.openReadOnly() : builder.open()) {
        System.out.println("read " + Labelled.geometry(store.require("props/crate.glb")).index(0));
        for (int vertices : new int[] {600_000, 9}) {
          try {
            System.out.println(
                "stored "
                    + Labelled.geometry(store.put("new", Meshes.model(vertices, 0))).vertexCount());
          } catch (StoreException e) {
            System.out.println(e.reason() + " " + e.getMessage());
          }
        }
        System.out.println("sound " + store.verify().isSound());
        System.out.println("plain " + store.stats().segments(SegmentKind.PLAIN));
      }
    }
  }

  /** Puts plain models while no direct memory is left. */
  static final class Starved {
    public static void main(String[] args) {
      try (ModelStore store =
          ModelStore.builder(Path.of(args[0])).segments(SegmentKind.PLAIN).open()) {
        store.put("first", Meshes.model(9, 0));
        ByteBuffer hog = ByteBuffer.allocateDirect(3900 << 10);
        for (int i = 0; i < 4; i++) {
          store.put("m" + i, Meshes.model(6000, i));
        }
        System.out.println("stored " + store.verify().checked() + " beside " + hog.capacity());
      }
    }
  }

  @Test
  @Tag("slow")
  void plainPutsNeedNoDirectMemory() {
    assertThat(
            ChildJvm.of(Starved.class, temp.resolve("store"))
                .flags("-XX:MaxDirectMemorySize=4m")
                .output())
        .contains("stored 5");
  }

  @Test
  void missingFlagsAreNamed() {
    assertThat(ChildJvm.of(User.class, directory, "chronicle").withoutWriteFlags().output())
        .contains("read 69999", "MISSING_RUNTIME", "--add-opens=java.base/java.lang=ALL-UNNAMED");
  }

  @ParameterizedTest
  @Tag("chronicle")
  @ValueSource(strings = {"flags", "compiler", "chronicle-map", "chronicle-wire"})
  void whereChronicleCannotRunSegmentsArePlain(String missing) {
    ChildJvm child = ChildJvm.of(User.class, directory);
    switch (missing) {
      case "flags" -> child.withoutWriteFlags();
      case "compiler" -> child.flags("--limit-modules=java.se,jdk.unsupported");
      default ->
          child.classPath(
              Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                  .filter(jar -> !jar.contains(missing))
                  .collect(Collectors.joining(File.pathSeparator)));
    }

    assertThat(child.output())
        .contains("read 69999", "stored 600000", "stored 9", "sound true", "plain 2");
  }

  @Test
  void aMissingCompilerIsNamed() {
    assertThat(
            ChildJvm.of(User.class, directory, "chronicle")
                .flags("--limit-modules=java.se,jdk.unsupported")
                .output())
        .contains("read 69999", "MISSING_RUNTIME", "needs the jdk.compiler module");
  }

  @Test
  @Tag("slow")
  void aFullDiskFailsOnlyThePutThatDoesNotFit() {
    String fill =
        "mkdir \"$0.disk\" && mount -t tmpfs -o size=5m none \"$0.disk\" && cp -r \"$0\"/. \"$0.disk\" && exec \"$@\"";
    ChildJvm child =
        Mounts.canMount(temp)
            ? ChildJvm.of(User.class, directory + ".disk")
                .under("unshare", "--mount", "sh", "-c", fill, directory.toString())
            : ChildJvm.of(User.class, directory)
                .under("sh", "-c", "ulimit -f 8000 && exec \"$@\"", "sh");
    assertThat(child.output())
        .contains("read 69999", "IO cannot store new", "stored 9", "sound true");
  }

  @Test
  @Tag("slow")
  void aReadOnlyDirectoryIsRead() {
    assertThat(readOnly(ChildJvm.of(User.class, directory)).output())
        .contains("read 69999", "READ_ONLY cannot store new", "sound true");
  }

  @Test
  @Tag("slow")
  void aPackNeedsOnlyJavaBase() {
    Path runtime = temp.resolve("runtime");
    assertThat(
            ToolProvider.findFirst("jlink")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "--add-modules",
                    "java.base",
                    "--output",
                    runtime.toString()))
        .isZero();
    String classes =
        Stream.of(ModelStore.class, User.class)
            .map(
                type ->
                    Path.of(
                            java.net.URI.create(
                                type.getProtectionDomain()
                                    .getCodeSource()
                                    .getLocation()
                                    .toString()))
                        .toString())
            .collect(Collectors.joining(File.pathSeparator));
    Map<String, String> before = Folders.snapshot(directory);
    ChildJvm game =
        ChildJvm.of(User.class, directory, "read-only")
            .withoutWriteFlags()
            .javaHome(runtime)
            .classPath(classes);
    assertThat(readOnly(game).output()).contains("read 69999", "sound true");
    assertThat(Folders.snapshot(directory)).isEqualTo(before);
  }

  /** Root ignores permissions, so it gets a read-only mount, or loses that power. */
  private ChildJvm readOnly(ChildJvm child) {
    if (Mounts.canMount(temp)) {
      return child.under(
          "unshare",
          "--mount",
          "sh",
          "-c",
          "mount --bind -o ro \"$0\" \"$0\" && exec \"$@\"",
          directory.toString());
    }
    String script = "chmod -R a-w \"$0\"; \"$@\"; code=$?; chmod -R u+w \"$0\"; exit $code";
    child.under("sh", "-c", script, directory.toString());
    return System.getProperty("user.name").equals("root")
        ? child.under("setpriv", "--bounding-set=-dac_override")
        : child;
  }
}
