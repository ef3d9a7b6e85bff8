package dev.meshcache.cli.internal.command;

import dev.meshcache.cli.internal.flag.BudgetFlag;
import dev.meshcache.cli.internal.flag.ByteSize;
import dev.meshcache.cli.internal.flag.GlobFlags;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.flag.UsageException;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.SkippedFiles;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.internal.access.StoreAccess;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.PackException;
import dev.meshcache.loader.PackReport;
import dev.meshcache.loader.internal.json.JsonObject;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "pack",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Build a read-only store for shipping.")
final class PackCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Parameters(paramLabel = "FOLDER", description = "The models. Keys are relative to this folder.")
  Path assets = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The pack to write or replace. Required.")
  Path out = Path.of("");

  @Option(
      names = "--fail-over",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "Fail, and write nothing, if the pack would be larger, as in 200MiB")
  long maxBytes = Long.MAX_VALUE;

  @Mixin final BudgetFlag budget = new BudgetFlag();
  @Mixin final GlobFlags globs = new GlobFlags();
  @Mixin final ImportFlags flags = new ImportFlags();

  PackCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    ModelCache.Builder builder = flags.builder(global.cache());
    budget.ifGiven(builder::maxBytes);
    LoadProgress progress = new LoadProgress(output, flags);
    try (ModelCache cache = globs.open(builder)) {
      PackReport pack = cache.pack(assets, out, maxBytes, progress);
      SkippedFiles.advise(output, pack.skipped());
      progress.printErrors();
      for (Path mapped : StoreAccess.deleteLeftovers(out)) {
        output.warning(
            mapped
                + " belongs to the old pack, which a program still has open; pack again after it ends");
      }
      output.line(
          "Packed "
              + Text.count(pack.models(), "model")
              + " into "
              + out
              + ", "
              + Text.bytes(pack.diskBytes())
              + SkippedFiles.summary(pack.skipped()));
      output.document(
          progress.addTo(
              new JsonObject()
                  .put("out", out.toString())
                  .put("models", pack.models())
                  .put("skipped", pack.skipped())
                  .put("diskBytes", pack.diskBytes())));
      return ExitCodes.OK;
    } catch (PackException refused) {
      int failed = refused.failures().size();
      String cause = failed == 0 ? refused.getMessage() : Text.count(failed, "model") + " failed";
      output.error(cause + "; nothing was written", progress.addTo(new JsonObject()));
      return ExitCodes.FAILED;
    } catch (IllegalArgumentException wrong) {
      throw new UsageException(wrong.getMessage());
    }
  }
}
