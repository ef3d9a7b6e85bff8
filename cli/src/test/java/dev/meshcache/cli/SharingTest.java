package dev.meshcache.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.s3.testing.S3Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Push and pull, against a server on loopback. */
class SharingTest {
  @TempDir Path folder;

  static String newLocation() {
    return S3Server.location(S3Server.shared().newPrefix());
  }

  static List<String> arguments(String location) {
    return List.of(
        location,
        "--endpoint",
        S3Server.shared().endpoint().toString(),
        "--region",
        S3Server.REGION,
        "--json");
  }

  static Run run(Workspace space, String command, String location, String... flags) {
    return run(S3Server.SECRET_KEY, space, command, location, flags);
  }

  private static Run run(
      String secret, Workspace space, String command, String location, String[] flags) {
    // The SDK looks at these properties first, and then no further.
    System.setProperty("aws.accessKeyId", S3Server.ACCESS_KEY);
    System.setProperty("aws.secretAccessKey", secret);
    System.setProperty("aws.disableEc2Metadata", "true");
    return space.run(
        Stream.of(List.of(command), arguments(location), List.of(flags))
            .flatMap(List::stream)
            .toArray());
  }

  @Test
  @Tag("slow")
  @Tag("windows")
  void aFreshCheckoutImportsNothingAfterAPull() throws IOException {
    Workspace builder = new Workspace(folder.resolve("builder"));
    Workspace artist = new Workspace(folder.resolve("artist"));
    builder.run("warm", builder.sample("tree.glb")).exits(0);
    String location = newLocation();
    assertThat(
            run(builder, "push", location, "--tag", "v1").exits(0).numbers("models", "movedModels"))
        .containsExactly(1, 1);
    assertThat(
            run(builder, "push", location, "--tag", "v1", "--prune", "--grace", "1d")
                .exits(0)
                .numbers("movedModels", "prunedObjects"))
        .containsExactly(0, 0);
    assertThat(run(artist, "pull", location).exits(1).json().get("error").asText())
        .contains("latest");
    run(
            artist,
            "pull",
            location,
            "--tag",
            "v1",
            "--max-size",
            "64MiB",
            "--threads",
            "2",
            "--timeout",
            "1m")
        .exits(0);
    assertThat(artist.json("warm", artist.sample("tree.glb")).numbers("imported", "restored"))
        .containsExactly(0, 1);
    assertThat(artist.json("stats").numbers("maxBytes")).containsExactly(64 << 20);
  }

  @Test
  @Tag("slow")
  void aWrongSecretGivesOneLineThatDoesNotShowIt() {
    Run run =
        run("wrong-secret", new Workspace(folder), "pull", newLocation(), new String[0]).exits(1);
    assertThat(run.err()).hasLineCount(1);
    assertThat(run.json().get("reason").asText()).isEqualTo("credentials");
    assertThat(run.out() + run.err()).doesNotContain("wrong-secret");
  }
}
