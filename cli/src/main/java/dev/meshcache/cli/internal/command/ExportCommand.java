package dev.meshcache.cli.internal.command;

import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.ImportFlags;
import dev.meshcache.cli.internal.flag.UsageException;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ImportOptions;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.TextureTarget;
import dev.meshcache.loader.internal.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Write a cached model as a GLB file.")
final class ExportCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Parameters(paramLabel = "MODEL", description = "A model file, or a key of the cache.")
  String name = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The file to write. Required.")
  Path out = Path.of("");

  @Mixin final ImportFlags flags = new ImportFlags();

  ExportCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public int run() {
    if (wouldOverwriteSource()) {
      throw new UsageException("--out " + out + " is the model's own source");
    }
    try (ModelCache cache = flags.builder(global.cache()).importOptions(options()).open()) {
      NamedModel named = NamedModel.find(cache, name);
      List<String> warnings = Glb.write(named.model(), out, cache);
      warnings.forEach(warning -> output.warning(name + ": " + warning));
      long bytes = out.toFile().length();
      output.line("Wrote " + out + ", " + Text.bytes(bytes));
      output.document(
          new JsonObject()
              .put("key", named.key())
              .put("out", out.toString())
              .put("bytes", bytes)
              .put("warnings", warnings));
    }
    return ExitCodes.OK;
  }

  /** A GLB holds PNGs whatever the target, so blocks would lose quality and save nothing. */
  private ImportOptions options() {
    ImportOptions asked = flags.options();
    Path source = NamedModel.pathOf(name);
    boolean blocks =
        asked.textures() != TextureTarget.SOURCE && asked.textures() != TextureTarget.RGBA8;
    if (!blocks || source == null || !Files.isRegularFile(source)) {
      return asked;
    }
    TextureTarget exact = asked.maxTextureSize() == 0 ? TextureTarget.SOURCE : TextureTarget.RGBA8;
    output.note(
        "note: exporting with --textures "
            + Text.word(exact)
            + ", which loses less; for the "
            + Text.word(asked.textures())
            + " textures, name the model's key");
    return asked.withTextures(exact);
  }

  private boolean wouldOverwriteSource() {
    Path source = NamedModel.pathOf(name);
    try {
      return source != null && Files.exists(out) && Files.isSameFile(source, out);
    } catch (IOException noSource) {
      return false;
    }
  }
}
