package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.loader.Explanation.Reason;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code explain} says of a checkout that converts line ends. */
class LineEndsTest extends Project {
  // Long enough for a line end to straddle two reads, and with carriage returns that end no line.
  private static final String TEXT =
      new String(GlbFiles.gltf("a.bin", "t.png"), StandardCharsets.UTF_8)
          + "\r "
          + " \n".repeat(100_000)
          + "\r";

  private Explanation explainAfter(String file, String before, String after) {
    write("a.bin", GlbFiles.triangleBin(1));
    write("t.png", "red");
    Path model = write("a.gltf", TEXT);
    write(file, before);
    ModelCache cache = open();
    cache.loadModel(model);
    write(file, after);
    return cache.explain(model);
  }

  @ParameterizedTest
  @CsvSource({
    "a.gltf, SOURCE_CHANGED, the file, LF, CRLF",
    "a.gltf, SOURCE_CHANGED, the file, CRLF, LF",
    "t.png, REFERENCE_CHANGED, \"t.png\", LF, CRLF"
  })
  void namesTheFileAndTheCure(String file, Reason reason, String name, String from, String to) {
    Explanation why = explainAfter(file, endedWith(from), endedWith(to));
    assertThat(why.reason()).isEqualTo(reason);
    assertThat(why.message())
        .startsWith(name + " has changed only in its line ends, from " + from + " to " + to)
        .contains("core.autocrlf", ".gitattributes");
  }

  @Test
  void anEditBesideThemIsAnEdit() {
    Explanation why = explainAfter("a.gltf", TEXT, endedWith("CRLF").replace("2.0", "2.1"));
    assertThat(why.message()).isEqualTo("the file has changed");
  }

  private static String endedWith(String ends) {
    return ends.equals("CRLF") ? TEXT.replace("\n", "\r\n") : TEXT;
  }
}
