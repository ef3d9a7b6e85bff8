package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever we bundle comes with the text of its licence. */
class LicencesIT {
  private static final String VERSION = System.getProperty("meshcache.version");
  private static final Path ZIP = Corpus.home().resolve("cli/target/meshcache-" + VERSION + ".zip");
  private static final Pattern COORDINATES = Pattern.compile("\\([\\w.-]+:([\\w.-]+):(\\S+) - ");

  // What a binary links in, by a string that gives it away.
  private static final Map<String, String> LINKED_IN =
      Map.ofEntries(
          Map.entry("ffi_prep_cif", "libffi"),
          Map.entry("liburing", "liburing"),
          Map.entry("meshopt_", "meshoptimizer"),
          Map.entry("ZSTD_", "zstd"),
          Map.entry("aiImportFile", "assimp"),
          Map.entry("draco", "draco"),
          Map.entry("ClipperLib", "clipper"),
          Map.entry("p2t", "poly2tri"),
          Map.entry("ODDLParser", "openddl-parser"),
          Map.entry("Open3DGC", "open3dgc"),
          Map.entry("pugi", "pugixml"),
          Map.entry("rapidjson", "rapidjson"),
          Map.entry("N4utf8", "utfcpp"),
          Map.entry("unzOpen", "minizip"),
          Map.entry("mz_zip", "miniz"),
          Map.entry("zip_entry", "zip"),
          Map.entry("bad huffman code", "stb"),
          Map.entry("Corrupt PNG", "stb"),
          Map.entry("ktxTexture2_", "ktx"),
          Map.entry("decompressBlockETC2", "etcdec"),
          Map.entry("TinyEXR", "tinyexr"),
          Map.entry("TinyDDS", "tinydds"),
          Map.entry("qoif", "qoi"),
          Map.entry("Mark Adler", "zlib"));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cache-engine/target/meshcache-engine-%s.jar",
        "natives/assimp/target/meshcache-natives-assimp-%s.jar",
        "natives/assimp/target/meshcache-natives-assimp-%s-linux-x64.jar",
        "natives/textures/target/meshcache-natives-textures-%s.jar",
        "natives/textures/target/meshcache-natives-textures-%s-linux-x64.jar",
        "cli/target/meshcache.jar"
      })
  void aJarCoversItsNativeCode(String name) throws IOException {
    try (FileSystem jar =
        FileSystems.newFileSystem(Corpus.home().resolve(name.formatted(VERSION)))) {
      Path licences = jar.getPath("META-INF/meshcache/licenses");
      Path natives = licences.resolveSibling("natives");
      for (Path module : files(natives.resolve("classes"))) {
        Path own = licences.resolve(module.getFileName().toString().replace(".jar", ""));
        assertThat(own.resolve("lwjgl.txt")).isNotEmptyFile();
        assertThat(files(own)).as("the library that LWJGL binds").hasSizeGreaterThan(1);
      }
      List<String> texts = files(licences).stream().map(f -> f.getFileName().toString()).toList();
      for (Path binary : files(natives.resolve("linux-x64"))) {
        String bytes = Files.readString(binary, StandardCharsets.ISO_8859_1);
        assertThat(LINKED_IN.keySet().stream().filter(bytes::contains))
            .as(binary.toString())
            .isNotEmpty()
            .allSatisfy(sign -> assertThat(texts).contains(LINKED_IN.get(sign) + ".txt"));
      }
    }
  }

  @Test
  void theZipCoversItsJar() throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(ZIP);
        FileSystem jar = FileSystems.newFileSystem(ZIP.resolveSibling("meshcache.jar"))) {
      Path licences = zip.getPath("meshcache-" + VERSION, "licenses");
      Path inJar = jar.getPath("META-INF/meshcache/licenses");
      for (Path text : files(inJar)) {
        assertThat(licences.resolve(inJar.relativize(text).toString()))
            .hasBinaryContent(Files.readAllBytes(text));
      }
      List<String> lines = Files.readAllLines(licences.resolve("THIRD-PARTY.txt"));
      assertThat(lines.stream().filter(line -> line.strip().startsWith("(")))
          .isNotEmpty()
          .allSatisfy(
              line -> {
                Matcher library = COORDINATES.matcher(line);
                assertThat(library.find()).isTrue();
                assertThat(
                        line.contains("Apache")
                            || (line.contains("(com.twelvemonkeys.")
                                && Files.exists(licences.resolve("twelvemonkeys.txt")))
                            || Files.exists(licences.resolve(library.group(1) + ".txt"))
                            || Files.exists(
                                licences.resolve(
                                    library.group(1) + "-" + library.group(2) + "-jar")))
                    .as("has a licence text")
                    .isTrue();
              });
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
