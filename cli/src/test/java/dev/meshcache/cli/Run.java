package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.cli.internal.command.TopCommand;
import dev.meshcache.cli.internal.output.Output;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** How one command line ended. */
record Run(int exitCode, String out, String err) {
  /** Runs it in this JVM. */
  static Run of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = start(out, err, args);
    return new Run(exitCode, out.toString(), err.toString());
  }

  static int start(StringWriter out, StringWriter err, Object... args) {
    Output output = new Output(new PrintWriter(out), new PrintWriter(err), () -> false);
    return new TopCommand(output)
        .execute(Stream.of(args).map(String::valueOf).toArray(String[]::new));
  }

  /** Runs another process to its end. */
  static Run of(ProcessBuilder builder) throws Exception {
    Path out = Files.createTempFile("meshcache-", ".out");
    Path err = Files.createTempFile("meshcache-", ".err");
    Process process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("ends: %s", builder.command()).isTrue();
      return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }

  Run exits(int expected) {
    assertThat(exitCode).as("%s%n%s", out, err).isEqualTo(expected);
    assertThat(out + err).doesNotContain("\tat ");
    return this;
  }

  /** Returns standard output, which must be exactly one document. */
  JsonNode json() {
    return parse(out);
  }

  static JsonNode parse(String text) {
    try {
      JsonNode document =
          new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(text);
      assertThat(document.isObject()).as(text).isTrue();
      return document;
    } catch (IOException e) {
      throw new AssertionError(text, e);
    }
  }

  /** Returns these numbers of the document. */
  List<Integer> numbers(String... fields) {
    JsonNode document = json();
    return Stream.of(fields).map(field -> document.required(field).intValue()).toList();
  }
}
