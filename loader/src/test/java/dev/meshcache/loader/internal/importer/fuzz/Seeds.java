package dev.meshcache.loader.internal.importer.fuzz;

import dev.meshcache.loader.internal.importer.GeneratedFiles;
import dev.meshcache.loader.internal.importer.ModelFolder;
import dev.meshcache.testing.Corpus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The sound files of one format that a fuzzer starts from: the tests' own, and the corpus's. */
final class Seeds {
  private static final int MAX_BYTES = 40_000;
  private static final byte EDITS = 1;
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*");
  private static final String[] EXTREMES =
      ("-1 -2 0.5 1e39 -1e39 1e308 1e-320 nan inf 255 65535 65536 2147483647 -2147483648 2147483648"
              + " 4294967296 46186158000 9223372036854775807 -9223372036854775808 x ")
          .split(" ", -1);

  private record Text(String text, List<MatchResult> numbers) {}

  private final Path folder;
  private final List<Text> texts = new ArrayList<>();
  private int count;

  /** Returns the folder that the profile gives Jazzer. */
  static Path folder(String format) throws IOException {
    return Files.createDirectories(Path.of("fuzz-" + format));
  }

  Seeds(String format) throws IOException {
    folder = folder(format);
    if (format.equals("assimp-gltf")) {
      String triangle = Base64.getEncoder().encodeToString(GeneratedFiles.triangle());
      add(GeneratedFiles.version1("b", "data:application/octet-stream;base64," + triangle));
      add(ModelFolder.sample("draco-grid.gltf"));
    } else if (format.equals("obj")) {
      add(ModelFolder.sample("quad.obj") + '\0' + ModelFolder.sample("quad.mtl"));
    }
    List<Path> roots = new ArrayList<>();
    roots.add(Path.of("test-classes"));
    if (!System.getProperty("meshcache.corpus", "").isBlank()) {
      roots.add(Corpus.root().toRealPath());
    }
    for (Path root : roots) {
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.sorted().toList()) {
          if (file.toString().toLowerCase(Locale.ROOT).endsWith("." + format)) {
            addWithParts(Files.readAllBytes(file));
          }
        }
      }
    }
    for (int i = 0; i < texts.size(); i++) {
      Files.write(folder.resolve("edits-" + i), new byte[] {EDITS, (byte) i, 0, 0, 1});
    }
  }

  private void addWithParts(byte[] file) throws IOException {
    add(new String(file, StandardCharsets.ISO_8859_1));
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(file))) {
      for (ZipEntry part = zip.getNextEntry(); part != null; part = zip.getNextEntry()) {
        if (part.getName().endsWith(".model")) {
          add(new String(zip.readAllBytes(), StandardCharsets.ISO_8859_1));
        }
      }
    }
  }

  private void add(String file) throws IOException {
    if (file.length() <= MAX_BYTES) {
      Files.writeString(folder.resolve("seed-" + count++), file, StandardCharsets.ISO_8859_1);
      List<MatchResult> numbers = NUMBER.matcher(file).results().toList();
      if (!numbers.isEmpty() && file.indexOf(1) < 0) {
        texts.add(new Text(file, numbers));
      }
    }
  }

  /**
   * Changed bytes mostly break the syntax, so some inputs say which numbers of a seed to replace.
   */
  byte[] expand(byte[] input) {
    if (input.length < 2 || input[0] != EDITS || texts.isEmpty()) {
      return input;
    }
    Text seed = texts.get(Byte.toUnsignedInt(input[1]) % texts.size());
    String[] replaced = new String[seed.numbers.size()];
    for (int at = 2; at + 2 < input.length; at += 3) {
      int value = input[at + 2];
      replaced[ByteBuffer.wrap(input).getChar(at) % replaced.length] =
          value < 0 ? EXTREMES[-value % EXTREMES.length] : String.valueOf(value % 64);
    }
    StringBuilder edited = new StringBuilder();
    int done = 0;
    for (int i = 0; i < replaced.length; i++) {
      if (replaced[i] != null) {
        edited.append(seed.text, done, seed.numbers.get(i).start()).append(replaced[i]);
        done = seed.numbers.get(i).end();
      }
    }
    edited.append(seed.text, done, seed.text.length());
    return edited.toString().getBytes(StandardCharsets.ISO_8859_1);
  }
}
