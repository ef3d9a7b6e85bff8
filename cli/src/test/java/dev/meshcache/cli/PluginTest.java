package dev.meshcache.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.cli.Plugins.Contextual;
import dev.meshcache.cli.Plugins.Nameless;
import dev.meshcache.cli.Plugins.Picky;
import dev.meshcache.cli.Plugins.Tagger;
import dev.meshcache.cli.Plugins.Unready;
import dev.meshcache.cli.Plugins.Unwritten;
import dev.meshcache.cli.Plugins.Wedges;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  @TempDir Path folder;
  private Workspace space;

  @BeforeEach
  void makeWorkspace() {
    space = new Workspace(folder);
  }

  @Test
  void warmAndPackGiveWhatTheProgramExpects() throws IOException {
    Path wedge = space.write("a.wedge", "wide");
    Path tree = space.sample("tree.glb");
    Path first =
        Plugins.jar(
            folder.resolve("my game #1.jar"),
            Map.of(
                Plugins.PROCESSORS,
                Plugins.listing(Tagger.class),
                Plugins.IMPORTERS,
                Plugins.listing(Wedges.class)));
    Path second = Plugins.offering(folder.resolve("second.jar"), Picky.class);
    Path pack = folder.resolve("pack");

    assertThat(
            space
                .json("warm", space.assets, "--plugin", first, "--plugin", second)
                .exits(0)
                .numbers("imported"))
        .containsExactly(2);
    try (ModelCache game =
        ModelCache.builder(space.cache)
            .assetRoot(space.assets)
            .importer(new Wedges())
            .processor(new Tagger())
            .processor(new Picky())
            .open()) {
      assertThat(game.explain(wedge).isHit()).isTrue();
      assertThat(game.explain(tree).isHit()).isTrue();
    }
    assertThat(space.run("explain", tree, "--plugin", second).out())
        .contains("miss", "processors \"tag/1\", \"picky/1\"", "has processor \"picky/1\"");
    space.run("pack", space.assets, "--out", pack, "--plugin", first).exits(0);
    try (ModelStore store = ModelStore.openReadOnly(pack)) {
      assertThat(store.keys()).containsExactly("a.wedge", "tree.glb");
      assertThat(store.require("a.wedge").attachment("tag\u001b").remaining()).isEqualTo(100);
    }
    assertThat(space.run("report", pack).exits(0).out()).contains("attachment");
    space.run("report", pack, "--plugin", first).exits(2);
  }

  @Test
  void aStarStandsForAFoldersJarsWhichTheContextClassLoaderSees() throws IOException {
    Path lib = Files.createDirectory(folder.resolve("lib"));
    byte[] listing = Plugins.listing(Contextual.class);
    Plugins.jar(lib.resolve("c.jar"), Map.of("note.txt", "late".getBytes(UTF_8)));
    Plugins.jar(lib.resolve("b.jar"), Map.of("note.txt", "memo".getBytes(UTF_8)));
    Plugins.jar(
        lib.resolve("a.jar"), Map.of(Plugins.PROCESSORS, listing, Plugins.IMPORTERS, listing));
    Files.writeString(lib.resolve("licence.txt"), "no jar");
    ClassLoader before = Thread.currentThread().getContextClassLoader();

    Run run =
        space.run("inspect", space.write("a.memo", "x"), "--plugin", lib + File.separator + "*");

    assertThat(run.exits(0).out())
        .contains("a.memo?processor=memo/memo", "read memo", "processed memo");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }

  @Test
  void inspectListsAttachmentsAsText() throws IOException {
    Path tree = space.sample("tree.glb");
    Path jar = Plugins.offering(folder.resolve("a.jar"), Tagger.class);
    assertThat(space.run("inspect", tree, "--plugin", jar).exits(0).out())
        .contains("attachment \"tag\\u001b\": 100 B");
    assertThat(space.json("inspect", "tree.glb?processor=tag/1").exits(0).json().get("attachments"))
        .hasToString("[{\"name\":\"tag\\u001B\",\"bytes\":100}]");
  }

  @Test
  void aProcessorThatThrowsFailsItsModelAlone() throws IOException {
    space.sample("tree.glb");
    space.sample("worm.glb");
    Path jar = Plugins.offering(folder.resolve("a.jar"), Picky.class);
    Run run = space.json("warm", space.assets, "--plugin", jar).exits(1);
    assertThat(run.numbers("imported", "failed")).containsExactly(1, 1);
    assertThat(run.out()).contains("worm.glb", "picky/1", "no skins");
  }

  @Test
  void aPluginThatCannotServeIsRefusedWithTheCause() throws IOException {
    Path tree = space.sample("tree.glb");
    Path sound = Plugins.offering(folder.resolve("sound.jar"), Tagger.class);
    Map<Object, String> causes =
        Map.of(
            folder.resolve("gone.jar"),
            "no file or folder",
            sound + File.pathSeparator + "gone.jar",
            "no file or folder \"gone.jar\"",
            tree,
            "cannot be read as a jar",
            Plugins.jar(folder.resolve("library.jar"), Map.of("a.txt", new byte[1])),
            Plugins.PROCESSORS,
            Plugins.jar(
                folder.resolve("typo.jar"), Map.of(Plugins.PROCESSORS, "game.Nav".getBytes(UTF_8))),
            "game.Nav not found",
            Plugins.offering(folder.resolve("unready.jar"), Unready.class),
            "no licence",
            Plugins.offering(folder.resolve("other.jar"), Wedges.class),
            "not a subtype",
            Plugins.offering(folder.resolve("nameless.jar"), Nameless.class),
            "the ID of " + Nameless.class.getName(),
            Plugins.offering(folder.resolve("unwritten.jar"), Unwritten.class),
            "to do");
    causes.forEach(
        (plugin, cause) ->
            assertThat(space.run("warm", tree, "--plugin", plugin).exits(2).err())
                .contains("--plugin " + plugin + ": ", cause));
    assertThat(space.cache).doesNotExist();
  }

  /** Its library has a class of the same name as one in the command line's own jar. */
  @Test
  @Tag("slow")
  void aPluginKeepsItsOwnLibrariesAndMayPrint() throws Exception {
    Path library =
        compile(
            "library",
            "CommandLine",
            "package picocli; public class CommandLine { public static String theirs() { return \"theirs\"; } }",
            "");
    Path classes =
        compile(
            "classes",
            "Nav",
            """
            public class Nav implements dev.meshcache.loader.Processor {
              public String id() { return picocli.CommandLine.theirs(); }
              public dev.meshcache.ModelData process(dev.meshcache.ModelData model) {
                System.out.println("baking");
                return model;
              }
            }
            """,
            library + File.pathSeparator);
    Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(classes.resolve(Plugins.PROCESSORS), "Nav\n");
    Object[] line =
        space.line(
            "inspect",
            space.sample("tree.glb"),
            "--json",
            "--plugin",
            classes + File.pathSeparator + library);

    Run run = Run.of(ChildJvm.of(Main.class, line).builder().redirectErrorStream(false)).exits(0);
    assertThat(run.json().get("key").asText()).isEqualTo("tree.glb?processor=theirs");
    assertThat(run.err()).contains("baking");
  }

  private Path compile(String out, String name, String source, String classPath)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name + ".java"), source);
    String[] arguments = {
      "-proc:none",
      "-d",
      folder.resolve(out).toString(),
      "-cp",
      classPath + System.getProperty("java.class.path"),
      file.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return folder.resolve(out);
  }
}
