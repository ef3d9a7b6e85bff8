package dev.meshcache.cli.internal.command;

import dev.meshcache.ModelStore;
import dev.meshcache.cli.internal.flag.GlobFlags;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.flag.UsageException;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.ReportJson;
import dev.meshcache.cli.internal.output.ReportText;
import dev.meshcache.loader.Footprint;
import dev.meshcache.loader.ModelCache;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Show where disk and GPU memory go, and what each option would save.")
final class ReportCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Parameters(
      arity = "0..*",
      paramLabel = "PATH",
      description = "Model files and folders, or one store or pack. Default: the cache")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a self-contained page.")
  @Nullable Path html;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Print the N largest models and images; JSON and HTML have all. Default: 20")
  int rows = 20;

  @Mixin final GlobFlags globs = new GlobFlags();
  @Mixin final ImportFlags flags = new ImportFlags();

  ReportCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public boolean writesCache() {
    return !reportsStore();
  }

  @Override
  public int run() {
    if (rows < 0) {
      throw new UsageException("--top cannot be negative");
    }
    if (html != null && Files.isDirectory(html)) {
      throw new UsageException("--html " + html + " is a folder");
    }
    Footprint footprint = reportsStore() ? ofStore() : ofAssets();
    footprint.skipped().forEach(bad -> output.failure(bad.name() + ": " + bad.problem()));
    ReportText.print(footprint, rows, output);
    if (html != null) {
      List<Path> subject = paths.isEmpty() ? List.of(global.cache()) : paths;
      footprint.writeHtml(
          html, subject.stream().map(Path::toString).collect(Collectors.joining(", ")));
      output.line("Wrote " + html);
    }
    output.document(ReportJson.of(footprint));
    return footprint.skipped().isEmpty() ? ExitCodes.OK : ExitCodes.FAILED;
  }

  private boolean reportsStore() {
    return paths.isEmpty() || paths.stream().anyMatch(ReportCommand::isStore);
  }

  private Footprint ofStore() {
    if (paths.size() > 1 || flags.changesModels() || globs.areGiven()) {
      throw new UsageException(
          "a store is reported alone and as it is, without import options, plugins or globs");
    }
    try (ModelStore store =
        paths.isEmpty() ? global.readStore(output) : ModelStore.openReadOnly(paths.get(0))) {
      return Footprint.ofStore(store);
    }
  }

  private Footprint ofAssets() {
    try (ModelCache cache = globs.open(flags.builder(global.cache()))) {
      return Footprint.ofAssets(
          cache, paths, (result, done, total) -> output.progress(done, total));
    }
  }

  private static boolean isStore(Path path) {
    try (DirectoryStream<Path> catalogs = Files.newDirectoryStream(path, "catalog-[0-9]*")) {
      for (Path catalog : catalogs) {
        if (Files.isRegularFile(catalog)
            && String.valueOf(catalog.getFileName()).matches("catalog-\\d+")) {
          return true;
        }
      }
      return false;
    } catch (IOException noFolder) {
      return false;
    }
  }
}
