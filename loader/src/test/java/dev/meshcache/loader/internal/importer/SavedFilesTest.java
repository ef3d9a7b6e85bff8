package dev.meshcache.loader.internal.importer;

import static dev.meshcache.loader.internal.importer.ModelFolder.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.testing.ModelDigest;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give the same model as clean ones. */
class SavedFilesTest {
  private static final Map<String, Function<String, byte[]>> WAYS =
      Map.ofEntries(
          Map.entry("mark", text -> ("\uFEFF" + text).getBytes(UTF_8)),
          Map.entry(
              "UTF-16LE",
              text -> ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE)),
          Map.entry("UTF-16BE", text -> text.getBytes(StandardCharsets.UTF_16)),
          Map.entry("UTF-16 unmarked", text -> text.getBytes(StandardCharsets.UTF_16LE)),
          Map.entry("UTF-32", text -> ("\uFEFF" + text).getBytes(Charset.forName("UTF-32LE"))),
          Map.entry("Windows-1252", text -> text.getBytes(Charset.forName("windows-1252"))),
          Map.entry("CRLF", text -> text.replace("\n", "\r\n").getBytes(UTF_8)),
          Map.entry("CR", text -> text.replace("\n", "\r").getBytes(UTF_8)),
          Map.entry("no last line end", text -> text.strip().getBytes(UTF_8)),
          Map.entry("blanks", text -> ("\n" + text.replace("\n", " \t\n\n  ")).getBytes(UTF_8)),
          Map.entry("DOS end mark", text -> (text + "\u001A").getBytes(UTF_8)));

  @RegisterExtension static ModelFolder models = new ModelFolder();

  @ParameterizedTest
  @ValueSource(strings = {"quad.obj", "quad.ply", "quad.stl", "quad.off", "scene.dae", "rig.fbx"})
  void everyEncodingAndLineEnd(String name) {
    String clean = ModelDigest.of(models.loadSample(name));
    WAYS.forEach(
        (way, save) -> {
          models.newFolder();
          models.write("quad.mtl", save.apply(sample("quad.mtl")));
          Path file = models.write("My " + name.toUpperCase(Locale.ROOT), save.apply(sample(name)));
          assertThat(ModelDigest.of(models.load(file))).as(way).isEqualTo(clean);
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          quad.obj | vt 1 0.75      | vt +1. .75
          quad.obj | vt 1 0.75      | vt 1,0 0,75 0 # comment
          quad.obj | v 1 1 0        | V 1e0 0.1E+1 -0 1
          quad.obj | vt 1 0~        | vt 1~
          quad.obj | 3/3/1 4/4/1    | -2/-2/-1 \\~ 04/+4/1
          quad.obj | textured quad  | in C:\\models\\
          quad.obj | quad.mtl       | C:\\Users\\Artist\\QUAD.MTL
          quad.obj | quad.mtl       | "quad.mtl"
          quad.obj | Crème paint    | Crème   paint
          quad.stl | facet normal   | FACET NORMAL
          quad.stl | ~      vertex  | '  vertex'
          quad.off | OFF~           | ''
          quad.off | 1 0 0~         | 1 0 0 # corner~# comment~
          quad.ply | float          | float32
          """)
  void otherSpellings(String name, String from, String to) {
    String clean = ModelDigest.of(models.loadSample(name));
    String changed = sample(name).replace(from.replace('~', '\n'), to.replace('~', '\n'));
    assertThat(changed).isNotEqualTo(sample(name));
    assertThat(ModelDigest.of(models.load("other-" + name, changed))).isEqualTo(clean);
  }

  @Test
  void colladaIsReadInTheCodePageThatItDeclares() {
    String text = sample("scene.dae").replace("utf-8", "windows-1251").replace("Façade", "Стена");
    Model model =
        models.load(models.write("a.dae", text.getBytes(Charset.forName("windows-1251"))));
    assertThat(model.nodes()).extracting(Node::name).contains("Стена");
  }
}
