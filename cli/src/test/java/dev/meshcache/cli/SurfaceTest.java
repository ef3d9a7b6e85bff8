package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.meshcache.cli.internal.command.TopCommand;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.Explanation;
import dev.meshcache.loader.Footprint;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Scripts rely on every line of {@code surface.txt}. Lines are added, and never changed. */
class SurfaceTest {
  private final Set<String> surface = new TreeSet<>();

  private static Map<String, CommandLine> commands() {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    return new TopCommand(new Output(nowhere, nowhere, () -> false)).parser(null).getSubcommands();
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void commandsFlagsAndFieldsAreAsListed(@TempDir Path folder) throws Exception {
    commands().forEach((name, command) -> addFlags(name, command.getCommandSpec()));
    addDocuments(new Workspace(folder));
    Stream.of(Explanation.Reason.values())
        .forEach(word -> surface.add("word explain.reason " + Text.word(word)));
    Stream.of(Footprint.Fidelity.values())
        .forEach(word -> surface.add("word report.fidelity " + Text.word(word)));
    Path actual = Files.write(Corpus.home().resolve("cli/target/surface.txt"), surface);
    List<String> listed = Files.readAllLines(Corpus.home().resolve("cli/surface.txt"));
    assertThat(surface).as("released, so it must stay").containsAll(listed);
    assertThat(listed).as("new: once it is meant for ever, copy %s", actual).containsAll(surface);
  }

  @Test
  void theManualNamesEveryCommandAndFlag() throws IOException {
    String manual = Files.readString(Corpus.home().resolve("docs/command-line.md"));
    commands()
        .forEach(
            (name, command) -> {
              assertThat(manual).contains("`" + name);
              command
                  .getCommandSpec()
                  .options()
                  .forEach(option -> assertThat(manual).contains(option.longestName()));
            });
  }

  private void addFlags(String command, CommandSpec spec) {
    surface.add("command " + command);
    for (ArgSpec arg : spec.args()) {
      String name =
          arg instanceof OptionSpec option ? String.join(",", option.names()) : "argument";
      String value =
          arg.arity().max() == 0
              ? ""
              : " " + arg.type().getSimpleName().toLowerCase(Locale.ROOT) + " x" + arg.arity();
      surface.add("flag " + command + " " + name + value + (arg.required() ? " required" : ""));
    }
  }

  private void addDocuments(Workspace space) throws Exception {
    Path tree = space.sample("tree.glb");
    Path warned = space.withMissingTexture("t.gltf");
    Path pack = space.folder.resolve("pack");
    space.write("scene.blend", "BLENDER");
    add(space, "pack", space.assets, "--out", pack, "--quantize");
    add(space, "inspect", tree, "--lods", "0.5", "--quantize");
    add(
        space,
        "inspect",
        warned,
        "--plugin",
        Plugins.offering(space.folder.resolve("plugin.jar"), Plugins.Tagger.class));
    add(space, "inspect", space.sample("worm.glb"), "--quantize");
    add(space, "export", warned, "--out", space.folder.resolve("t.glb"));
    add(space, "explain", tree);
    Path bad = space.write("bad.glb", "no");
    add(space, "warm", space.assets, "--stats");
    add(space, "warm", tree, "--quantize");
    add(space, "pack", space.assets, "--out", pack);
    add(space, "report", space.assets);
    add(space, "report", space.sample("fern.glb"));
    add(space, "stats");
    String location = SharingTest.newLocation();
    addFields("pull", SharingTest.run(space, "pull", location).json());
    addFields("push", SharingTest.run(space, "push", location, "--prune").json());
    addFields("pull", SharingTest.run(space, "pull", location).json());
    try (BackgroundWatch watching = new BackgroundWatch(space, bad)) {
      space.write("bad.glb", "still no");
      addFields("watch", watching.event("failed"));
      space.write("bad.glb", Files.readAllBytes(tree));
      addFields("watch", watching.event("reloaded"));
    }
    Files.delete(warned);
    add(space, "prune");
    space.damage("tree.glb");
    add(space, "ls");
    add(space, "verify");
    add(space, "clear");
    addFields("error", space.json("wrong").json());
  }

  private void add(Workspace space, Object... args) {
    addFields(args[0].toString(), space.json(args).json());
  }

  private void addFields(String path, JsonNode value) {
    if (value.isObject()) {
      value.properties().forEach(field -> addFields(path + "." + field.getKey(), field.getValue()));
    } else if (value.isArray()) {
      value.forEach(item -> addFields(path + "[]", item));
    } else if (!value.isNull()) {
      surface.add("json " + path + " " + Text.word(value.getNodeType()));
    }
  }
}
