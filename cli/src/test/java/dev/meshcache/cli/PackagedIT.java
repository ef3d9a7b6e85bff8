package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The jar and the zip, run as users run them. */
class PackagedIT {
  private static final Path TARGET = Corpus.home().resolve("cli/target");
  private static final Path JAR = TARGET.resolve("meshcache.jar");
  private static final Path SAMPLES = Corpus.home().resolve("samples");
  private static final String JAVA_HOME = System.getProperty("java.home");
  private static final String VERSION = System.getProperty("meshcache.version");

  @TempDir Path folder;

  private Run run(Object... command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                JAVA_HOME,
                "LC_ALL",
                "C",
                "MESHCACHE_OPTS",
                "-XX:TieredStopAtLevel=1"));
    builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    builder
        .environment()
        .putAll(
            Map.of(
                "AWS_ACCESS_KEY_ID",
                S3Server.ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                S3Server.SECRET_KEY,
                "AWS_EC2_METADATA_DISABLED",
                "true"));
    return Run.of(builder.directory(folder.toFile()));
  }

  private Run jar(String flag, Object... args) throws Exception {
    Stream<Object> java =
        Stream.of(JAVA_HOME + "/bin/java", "-XX:TieredStopAtLevel=1", flag, "-jar", JAR);
    return run(Stream.concat(java, Stream.of(args)).toArray());
  }

  @Test
  void theJarImportsEveryWayWithNoFlagsAndNoNoise() throws Exception {
    // A triangle, in a format that needs Assimp.
    String triangle =
        "TU1WAAAAPT1QAAAAAEBKAAAAYQAAQUIAAAAQQSwAAAADAAAAAAAAAAAAAA"
            + "AAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAACBBEAAAAAEAAAABAAIAAAA=";
    Files.write(folder.resolve("t.3ds"), Base64.getDecoder().decode(triangle));
    Run run =
        jar(
                "-XX:+UseSerialGC",
                "warm",
                SAMPLES.resolve("tree.glb"),
                "t.3ds",
                "--compress",
                "all",
                "--json")
            .exits(0);
    assertThat(run.err()).isEmpty();
    assertThat(run.numbers("imported", "uncached")).containsExactly(2, 0);
    assertThat(segments("chronicleSegments")).isPositive();
    assertThat(segments("plainSegments")).isZero();
    assertThat(folder.resolve(".meshcache")).isDirectory();
  }

  @Test
  void withoutACompilerTheJarWritesPlainSegments() throws Exception {
    Run run =
        jar(
                "--limit-modules=java.se,jdk.unsupported",
                "warm",
                SAMPLES.resolve("tree.glb"),
                "--json")
            .exits(0);
    assertThat(run.err()).isEmpty();
    assertThat(run.numbers("imported", "uncached")).containsExactly(1, 0);
    assertThat(segments("plainSegments")).isPositive();
  }

  private int segments(String field) throws Exception {
    return jar("-XX:+UseSerialGC", "stats", "--json").exits(0).json().get(field).asInt();
  }

  @Test
  void aSecondWarmOfTheGameLoadsNoHeavyLibrary() throws Exception {
    Path game = Corpus.root().resolve("game");
    assertThat(jar("-XX:+UseSerialGC", "warm", game, "--json").exits(0).numbers("imported"))
        .containsExactly(197);
    Run again = jar("-Xlog:class+load:file=classes.log", "warm", game, "--json").exits(0);
    assertThat(again.numbers("imported", "restored")).containsExactly(0, 197);
    List<String> classes = Files.readAllLines(folder.resolve("classes.log"));
    assertThat(classes).anyMatch(line -> line.contains("dev.meshcache.ModelStore "));
    assertThat(classes)
        .noneMatch(line -> line.matches(".*(net\\.openhft|org\\.lwjgl|software\\.amazon).*"));
  }

  @Test
  @Tag("slow")
  void theJarPushesAndPullsQuietly() throws Exception {
    jar("-XX:+UseSerialGC", "warm", SAMPLES.resolve("rock.glb")).exits(0);
    String location = SharingTest.newLocation();
    for (List<String> command : List.of(List.of("push"), List.of("pull", "--cache", "other"))) {
      Object[] args =
          Stream.concat(command.stream(), SharingTest.arguments(location).stream()).toArray();
      Run run = jar("-XX:+UseSerialGC", args).exits(0);
      assertThat(run.err()).isEmpty();
      assertThat(run.numbers("movedModels")).containsExactly(1);
    }
  }

  @Test
  void theJarHasNativesForSixSystems() throws IOException {
    try (JarFile jar = new JarFile(JAR.toFile())) {
      List<String> names = jar.stream().map(ZipEntry::getName).toList();
      assertThat(names).noneMatch(name -> name.contains("org/lwjgl"));
      for (String architecture : List.of("x64", "arm64")) {
        String windows = "META-INF/meshcache/natives/windows-" + architecture;
        byte[] assimp = jar.getInputStream(jar.getEntry(windows + "/assimp.dll")).readAllBytes();
        assertThat(names).contains(windows + "/mcdrc.dll").doesNotContain(windows + "/draco.dll");
        assertThat(new String(assimp, StandardCharsets.ISO_8859_1).indexOf("mcdrc.dll"))
            .isPositive();
      }
      for (String system : List.of("linux", "windows", "macos")) {
        for (String library :
            List.of("lwjgl", "assimp", "lwjgl_meshoptimizer", "lwjgl_zstd", "lwjgl_stb", "ktx")) {
          String pattern =
              "META-INF/meshcache/natives/"
                  + system
                  + "-(x64|arm64)/(lib)?"
                  + library
                  + "\\.(so|dll|dylib)";
          assertThat(names.stream().filter(name -> name.matches(pattern))).as(pattern).hasSize(2);
        }
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theJarTakesAccentsInTheCLocale() throws Exception {
    // The shell spells the name, as this JVM may itself be unable to.
    String script =
        """
        name=$(printf 'caf\\303\\251 "#1"'); mkdir "$name"; cp "$1" "$name/$name.glb"
        "$JAVA_HOME/bin/java" $MESHCACHE_OPTS -jar "$2" explain "$name/$name.glb" --json
        status=$?; rm -r "$name"; exit $status
        """;
    JsonNode answer =
        run("sh", "-c", script, "sh", SAMPLES.resolve("rock.glb"), JAR).exits(0).json();
    assertThat(answer.get("key").asText()).isEqualTo("caf\u00e9 \"#1\"/caf\u00e9 \"#1\".glb");
    assertThat(answer.get("reason").asText()).isEqualTo("not-cached");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void theZipRunsThroughLinksFromAPathWithSpaces() throws Exception {
    Path home = unzip(folder.resolve("my tools")).resolve("meshcache-" + VERSION);
    Path first =
        Files.createSymbolicLink(
            folder.resolve("first"), folder.relativize(home.resolve("bin/meshcache")));
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("b in")).resolve("mc"), first);
    Run run =
        run(link, "warm", SAMPLES.resolve("rock.glb"), "--cache", "my cache", "--json").exits(0);
    assertThat(run.err()).isEmpty();
    assertThat(run.numbers("imported", "uncached")).containsExactly(1, 0);
    assertThat(run(link, "--version").exits(0).out().strip()).isEqualTo("meshcache " + VERSION);
    run(link, "wrong").exits(2);

    assertThat(home.resolve("bin/meshcache.bat")).content().contains("lib\\meshcache.jar\" %*\r\n");
    assertThat(home.resolve("LICENSE")).isNotEmptyFile();
    assertThat(home.resolve("licenses/THIRD-PARTY.txt"))
        .content()
        .contains("chronicle-map", "picocli")
        .doesNotContain("junit");
    assertThat(home.resolve("licenses"))
        .isDirectoryRecursivelyContaining("glob:**/jackson-core*/META-INF/NOTICE");
    assertThat(home.resolve("licenses/lwjgl-assimp/assimp.txt")).content().contains("assimp team");
    String complete =
        ". \"$0\"; COMP_WORDS=(meshcache pack --fa); COMP_CWORD=2; COMP_LINE='meshcache pack --fa'; _complete_meshcache; echo \"${COMPREPLY[@]}\"";
    assertThat(run("bash", "-c", complete, home.resolve("completion/meshcache.bash")).out().strip())
        .isEqualTo("--fail-over");
  }

  private static Path unzip(Path target) throws IOException {
    Path zip = TARGET.resolve("meshcache-" + VERSION + ".zip");
    try (FileSystem files =
            FileSystems.newFileSystem(zip, Map.of("enablePosixFileAttributes", true));
        Stream<Path> all = Files.walk(files.getPath("/"))) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        Path copy = target.resolve(file.toString().substring(1));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
        Files.setPosixFilePermissions(copy, Files.getPosixFilePermissions(file));
      }
    }
    return target;
  }
}
