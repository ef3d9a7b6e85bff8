package dev.meshcache.cli;

import static java.util.Objects.requireNonNull;

import dev.meshcache.cli.internal.command.TopCommand;
import dev.meshcache.cli.internal.output.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the completion script for bash and zsh. The build runs this. */
public final class Completion {
  private Completion() {}

  public static void main(String[] args) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    CommandLine parser = new TopCommand(new Output(nowhere, nowhere, () -> false)).parser(null);
    Path file = Path.of(args[0]);
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.writeString(file, AutoComplete.bash("meshcache", parser));
  }
}
