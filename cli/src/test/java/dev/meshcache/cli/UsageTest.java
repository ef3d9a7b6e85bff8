package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.cli.internal.flag.ByteSize;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--cache x|a command is needed",
        "wram|use one of warm",
        "warm|PATH",
        "warm a --optimise|--optimize",
        "warm a --compress zip|--compress",
        "warm a --lods 2|below 1",
        "warm a --lods x|--lods",
        "warm a --max-size big|not a size",
        "warm a --max-size 0|not a size",
        "warm a --max-objects 0|positive",
        "warm a --time-limit soon|not a time",
        "warm a --time-limit 0|positive",
        "push models|s3://",
        "push s3://b --grace 1h|--prune",
        "warm a --time-limit 1s --no-isolation|child JVM",
        "warm a --root absent|not a folder",
        "pack a|--out",
        "pack absent --out x|not a folder",
        "export a|--out",
        "inspect .|is a folder",
        "ls extra|extra",
        "report --top -1|negative"
      })
  void wrongUsageExitsWithTwoAndSaysWhy(String line, String cause) {
    Run text = Run.of((Object[]) line.split(" ")).exits(2);
    assertThat(text.out()).isEmpty();
    assertThat(text.err()).contains(cause);
    Run json = Run.of((Object[]) (line + " --json").split(" ")).exits(2);
    assertThat(json.json().get("error").asText()).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ls", "stats", "verify", "clear", "prune", "report"})
  void aMissingCacheIsEmptyAndAForeignFolderIsRefused(String command) throws IOException {
    Run.of("--cache", folder.resolve("absent"), "--json", command).exits(0).json();
    assertThat(folder).isEmptyDirectory();
    Path letter = Files.writeString(folder.resolve("letter.txt"), "mine");
    Run refused = Run.of(command, "--json", "--cache=" + folder).exits(1);
    assertThat(refused.json().get("error").asText()).contains("not a meshcache store");
    assertThat(folder.toFile().listFiles()).containsExactly(letter.toFile());
  }

  @Test
  void helpListsTheCommandsAndTheirFlags() {
    assertThat(Run.of("--help").exits(0).out()).contains("warm", "report", "Exit codes");
    assertThat(Run.of("pack", "--help").exits(0).out()).contains("--fail-over", "--cache");
  }

  @ParameterizedTest
  @CsvSource({
    "512,512",
    "2GiB,2147483648",
    "1.5k,1536",
    "200MB,200000000",
    "'3 mib',3145728",
    "7B,7"
  })
  void readsSizes(String text, long bytes) {
    assertThat(new ByteSize().convert(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({"1023,1023 B", "1536,1.5 KiB", "1048570,1.0 MiB", "-2048,-2.0 KiB"})
  void writesSizes(long bytes, String text) {
    assertThat(Text.bytes(bytes)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({"true,false,true", "false,false,false", "true,true,false"})
  void drawsProgressOnlyAsTextOnATerminal(boolean terminal, boolean json, boolean drawn)
      throws InterruptedException {
    StringWriter out = new StringWriter();
    Output output =
        new Output(new PrintWriter(out), new PrintWriter(new StringWriter()), () -> terminal);
    output.json(json);
    Thread.sleep(110);
    output.progress(1, 2);
    output.flush();
    assertThat(out.toString()).matches(drawn ? "\r\\[#{15}-{15}] 1/2\r +\r" : "");
  }
}
