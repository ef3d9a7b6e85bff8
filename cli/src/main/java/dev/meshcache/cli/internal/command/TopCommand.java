package dev.meshcache.cli.internal.command;

import dev.meshcache.StoreException;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.flag.UsageException;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.loader.ImportException;
import java.io.Closeable;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command: it runs the one that is named, and says how that ended. */
@Command(
    name = "meshcache",
    description = "Imports 3D models once, and keeps them ready to be memory-mapped.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "%nExit codes: 0 all is well, 1 a model or the store failed, 2 wrong usage.")
public final class TopCommand implements IVersionProvider {
  private static final List<String> COMMANDS =
      List.of(
          "warm", "inspect", "explain", "ls", "stats", "verify", "prune", "clear", "export", "pack",
          "report", "push", "pull");

  @Mixin final GlobalFlags global = new GlobalFlags();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private final Output output;

  public TopCommand(Output output) {
    this.output = output;
  }

  @Override
  public String[] getVersion() {
    String number = TopCommand.class.getPackage().getImplementationVersion();
    return new String[] {"meshcache " + (number == null ? "(not packaged)" : number)};
  }

  /** Runs a command line, and returns the exit code. Throws nothing. */
  public int execute(String... args) {
    int exitCode;
    try {
      exitCode = dispatch(args);
    } catch (ParameterException wrong) {
      exitCode = misuse(wrong, args);
    } catch (UsageException wrong) {
      output.error(describe(wrong));
      exitCode = ExitCodes.USAGE;
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      if (System.getenv("MESHCACHE_DEBUG") != null) {
        failure.printStackTrace(output.err());
      }
      output.error(describe(failure));
      exitCode = ExitCodes.FAILED;
    }
    return output.flush() || exitCode != ExitCodes.OK ? exitCode : ExitCodes.FAILED;
  }

  private int dispatch(String... args) throws Exception {
    CommandLine parser = parser(commandIn(args));
    CommandLine.ParseResult parsed = parser.parseArgs(args);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return ExitCodes.OK;
    }
    if (!parsed.hasSubcommand()) {
      throw new ParameterException(parser, "a command is needed: " + String.join(", ", COMMANDS));
    }
    output.json(global.json());
    Subcommand command = (Subcommand) parsed.subcommand().commandSpec().userObject();
    try {
      return command.run();
    } finally {
      if (command.writesCache()) {
        Cleanup.run(global.cache());
      }
      for (CommandSpec mixin : parsed.subcommand().commandSpec().mixins().values()) {
        if (mixin.userObject() instanceof Closeable flags) {
          flags.close();
        }
      }
    }
  }

  /** Reading a command's annotations is slow, so the parser knows only the one named, if any. */
  public CommandLine parser(@Nullable String only) {
    CommandLine parser = new CommandLine(this);
    parser.getCommandSpec().versionProvider(this);
    for (String name : only == null ? COMMANDS : List.of(only)) {
      parser.addSubcommand(name, command(name));
    }
    return parser
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(26)
        .setOut(output.out())
        .setErr(output.err());
  }

  private Subcommand command(String name) {
    return switch (name) {
      case "warm" -> new WarmCommand(global, output);
      case "inspect" -> new InspectCommand(global, output);
      case "explain" -> new ExplainCommand(global, output);
      case "ls" -> new LsCommand(global, output);
      case "stats" -> new StatsCommand(global, output);
      case "verify" -> new VerifyCommand(global, output);
      case "prune" -> new PruneCommand(global, output);
      case "clear" -> new ClearCommand(global, output);
      case "export" -> new ExportCommand(global, output);
      case "pack" -> new PackCommand(global, output);
      case "report" -> new ReportCommand(global, output);
      case "push" -> new PushCommand(global, output);
      case "pull" -> new PullCommand(global, output);
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static @Nullable String commandIn(String[] args) {
    int i = 0;
    while (i < args.length && (args[i].equals("--json") || args[i].startsWith("--cache"))) {
      i += args[i].equals("--cache") ? 2 : 1;
    }
    return i < args.length && COMMANDS.contains(args[i]) ? args[i] : null;
  }

  private int misuse(ParameterException wrong, String[] args) {
    // Parsing may have stopped before it came to the flag.
    output.json(Stream.of(args).takeWhile(arg -> !arg.equals("--")).anyMatch("--json"::equals));
    String message = describe(wrong);
    if (wrong instanceof UnmatchedArgumentException unknown) {
      if (wrong.getCommandLine().getParent() == null && !unknown.isUnknownOption()) {
        message =
            "there is no command '"
                + unknown.getUnmatched().get(0)
                + "'; use one of "
                + String.join(", ", COMMANDS);
      } else if (!unknown.getSuggestions().isEmpty()) {
        message += "; did you mean " + unknown.getSuggestions().get(0) + "?";
      }
    }
    output.error(message);
    output.note("See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return ExitCodes.USAGE;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof CompletionException && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory ("
          + failure.getMessage()
          + "); give Java more, as with MESHCACHE_OPTS=-Xmx8g";
    }
    boolean worded =
        failure instanceof ImportException
            || failure instanceof StoreException
            || failure instanceof UncheckedIOException
            || failure instanceof ParameterException
            || failure instanceof UsageException
            || failure instanceof InvalidPathException;
    return worded ? String.valueOf(failure.getMessage()) : failure.toString();
  }
}
