package dev.meshcache.benchmarks.level;

import dev.meshcache.benchmarks.rig.Folders;
import dev.meshcache.benchmarks.rig.Jvm;
import dev.meshcache.loader.TextureTarget;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Times a game's load with cached textures and without, in turns, each in a new JVM. */
public final class LevelComparison {
  private static final int DEFAULT_RUNS = 9;

  /** An engine's game, and what we are compared with in it: the game's argument, and a title. */
  private record Engine(Class<?> game, String peer, String peerTitle) {}

  private record Run(double millis, int images, int imports) {}

  private final Engine engine;
  private final Path folder;
  private final Path store;
  private final List<String> models = new ArrayList<>();

  private LevelComparison(Engine engine, Path folder, Path store) throws IOException {
    this.engine = engine;
    this.folder = folder;
    this.store = store;
    Folders.files(folder).stream()
        .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '/'))
        .filter(name -> name.endsWith(".glb") || name.endsWith(".gltf"))
        .sorted()
        .forEach(models::add);
  }

  /** The first argument is the script that was run: {@code gdx} or {@code jme}. */
  public static void main(String[] all) throws IOException, InterruptedException {
    Engine engine =
        all[0].equals("gdx")
            ? new Engine(GdxGame.class, TextureTarget.SOURCE.name(), "libGDX decodes")
            : new Engine(JmeGame.class, JmeGame.OWN_LOADER, "jME's loader");
    String[] args = Arrays.copyOfRange(all, 1, all.length);
    if (args.length == 0
        || !Files.isDirectory(Path.of(args[0]))
        || !String.join(" ", List.of(args).subList(1, args.length))
            .matches("((rgba8|bc|bc7)( [1-9][0-9]{0,3})?)?")) {
      System.err.println("usage: benchmarks/" + all[0] + " FOLDER [rgba8|bc|bc7 [RUNS]]");
      System.exit(2);
    }
    TextureTarget target =
        args.length > 1
            ? TextureTarget.valueOf(args[1].toUpperCase(Locale.ROOT))
            : TextureTarget.BC;
    int runs = args.length > 2 ? Integer.parseInt(args[2]) : DEFAULT_RUNS;
    Path store = Folders.scratch();
    try {
      new LevelComparison(engine, Path.of(args[0]).toAbsolutePath(), store)
          .compare(target.name(), runs);
    } finally {
      Folders.delete(store);
    }
  }

  private void compare(String target, int runs) throws IOException, InterruptedException {
    // These two runs also fill the store and the page cache.
    leaveOutFailures(engine.peer(), engine.peerTitle());
    leaveOutFailures(target, "meshcache");
    if (models.isEmpty()) {
      throw new IOException("there is no glTF model in " + folder + " that both can load");
    }
    Run[] theirs = new Run[runs];
    Run[] ours = new Run[runs];
    for (int i = 0; i < runs; i++) {
      theirs[i] = time(engine.peer());
      ours[i] = time(target);
    }
    System.out.printf("%d models, median of %d runs%n", models.size(), runs);
    double ratio = print(engine.peerTitle(), theirs) / print("meshcache " + target, ours);
    System.out.printf(Locale.ROOT, "%.1f times the speed%n", ratio);
  }

  private void leaveOutFailures(String loader, String title)
      throws IOException, InterruptedException {
    for (String line : play(loader).lines().toList()) {
      if (line.startsWith(GameOutput.FAILED)) {
        String[] words = line.split("\t", 3);
        System.out.println("left out, because " + title + " fails: " + words[1] + ": " + words[2]);
        models.remove(words[1]);
      }
    }
  }

  private Run time(String loader) throws IOException, InterruptedException {
    String output = play(loader);
    String[] words = output.substring(output.indexOf(GameOutput.LOADED)).split("\\s+", -1);
    Run run =
        new Run(
            Long.parseLong(words[1]) / 1e6, Integer.parseInt(words[2]), Integer.parseInt(words[3]));
    if (output.contains(GameOutput.FAILED) || run.imports() > 0) {
      throw new IOException("a timed run failed or had to import: " + output);
    }
    return run;
  }

  private String play(String loader) throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(loader, store.toString(), folder.toString()));
    arguments.addAll(models);
    return Jvm.run(Jvm.assistant(engine.game(), arguments));
  }

  /** Prints a contender's line, and returns its median. */
  private static double print(String title, Run[] runs) {
    double[] millis = Arrays.stream(runs).mapToDouble(Run::millis).sorted().toArray();
    double median = (millis[(millis.length - 1) / 2] + millis[millis.length / 2]) / 2;
    System.out.printf(
        Locale.ROOT,
        "%-16s %6.0f ms (%.0f to %.0f), %d images uploaded%n",
        title,
        median,
        millis[0],
        millis[millis.length - 1],
        runs[0].images());
    return median;
  }
}
