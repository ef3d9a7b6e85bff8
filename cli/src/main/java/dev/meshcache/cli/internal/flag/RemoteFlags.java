package dev.meshcache.cli.internal.flag;

import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.cli.internal.output.Text;
import dev.meshcache.loader.internal.json.JsonObject;
import dev.meshcache.s3.S3Remote;
import dev.meshcache.s3.SharingException;
import dev.meshcache.s3.Transfer;
import dev.meshcache.s3.TransferProgress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The bucket that a command talks to. Credentials are no flags, which other users could read. */
public final class RemoteFlags {
  private static final int PERCENT = 100;

  @Parameters(paramLabel = "s3://BUCKET/PREFIX", description = "Where the models are shared.")
  String location = "";

  @Option(names = "--tag", paramLabel = "NAME", description = "The set of models. Default: latest")
  String tag = S3Remote.DEFAULT_TAG;

  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      description = "The server, if it is not Amazon's.")
  @Nullable String endpoint;

  @Option(
      names = "--region",
      paramLabel = "NAME",
      description = "Default: that of AWS_REGION or the profile, or us-east-1")
  @Nullable String region;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "How many objects move at once. Default: 16")
  @Nullable Integer threads;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      converter = TimeSpan.class,
      description = "How long the server may stay silent. Default: 20s")
  @Nullable Duration timeout;

  public String tag() {
    return tag;
  }

  /** Does the work with the remote open, and returns the exit code. */
  public int use(Output output, Function<S3Remote, JsonObject> work) {
    try (S3Remote remote = open()) {
      output.document(work.apply(remote));
      return ExitCodes.OK;
    } catch (SharingException failure) {
      output.error(
          String.valueOf(failure.getMessage()),
          new JsonObject().put("reason", Text.word(failure.reason())));
      return ExitCodes.FAILED;
    } catch (IllegalArgumentException wrong) {
      throw new UsageException(wrong.getMessage());
    }
  }

  private S3Remote open() {
    S3Remote.Builder builder = S3Remote.builder(location);
    if (endpoint != null) {
      try {
        builder.endpoint(new URI(endpoint));
      } catch (URISyntaxException wrong) {
        // The text itself may hold a password.
        throw new UsageException("--endpoint is no URL: " + wrong.getReason());
      }
    }
    Optional.ofNullable(region).ifPresent(builder::region);
    Optional.ofNullable(threads).ifPresent(builder::threads);
    Optional.ofNullable(timeout).ifPresent(builder::timeout);
    return builder.open();
  }

  public static TransferProgress progress(Output output) {
    return (done, total) ->
        output.progress(
            total == 0 ? PERCENT : (int) (PERCENT * Math.min(done, total) / total), PERCENT);
  }

  /** Prints a transfer as a line, and returns it as JSON. */
  public JsonObject summary(String verb, Transfer transfer, Output output) {
    output.line(
        verb
            + " "
            + transfer.movedModels()
            + " of "
            + Text.count(transfer.models(), "model")
            + " of the tag "
            + tag
            + ": "
            + Text.bytes(transfer.movedBytes())
            + " in "
            + Text.count(transfer.requests(), "request"));
    return new JsonObject()
        .put("tag", tag)
        .put("models", transfer.models())
        .put("movedModels", transfer.movedModels())
        .put("movedBytes", transfer.movedBytes())
        .put("requests", transfer.requests());
  }
}
