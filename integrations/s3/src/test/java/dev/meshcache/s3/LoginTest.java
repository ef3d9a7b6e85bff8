package dev.meshcache.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelStore;
import dev.meshcache.s3.testing.FaultProxy.Message;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.ChildJvm;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LoginTest extends SharingFixture {
  private static final String SESSION = "arn:aws:iam::000000000000:user/artist";

  /** Pulls with the credentials that the SDK finds: {@code STORE LOCATION ENDPOINT}. */
  public static void main(String[] args) {
    try (ModelStore store = ModelStore.open(Path.of(args[0]));
        S3Remote remote =
            S3Remote.builder(args[1])
                .endpoint(URI.create(args[2]))
                .region(S3Server.REGION)
                .open()) {
      remote.pull(store, TAG);
    } catch (SharingException e) {
      System.out.println(e.reason() + ": " + e.getMessage());
    }
  }

  @Test
  void aProfileFromAwsLoginSignsTheRequests() throws Exception {
    Path config =
        Files.writeString(
            directory.resolve("config"),
            "[default]\nregion = us-east-1\nlogin_session = " + SESSION + "\n");
    String hash =
        HexFormat.of().formatHex(ObjectId.digest("SHA-256").digest(SESSION.getBytes(UTF_8)));
    Files.writeString(
        directory.resolve(hash + ".json"),
        """
        {"accessToken": {"accessKeyId": "login-key", "secretAccessKey": "login-secret",
          "sessionToken": "login-token", "accountId": "000000000000",
          "expiresAt": "2999-01-01T00:00:00Z"},
         "clientId": "client", "refreshToken": "refresh", "dpopKey": "unused"}
        """);
    Queue<Message> requests = new ConcurrentLinkedQueue<>();
    proxy.rule(
        request -> {
          requests.add(request);
          return Message.error(404, "NoSuchKey", "");
        });

    ProcessBuilder child =
        ChildJvm.of(LoginTest.class, directory.resolve("child"), location, proxy.endpoint())
            .builder()
            .redirectErrorStream(true);
    // Whatever the SDK tries, it finds only these files and this server.
    Map<String, String> environment = child.environment();
    environment.keySet().removeIf(name -> name.startsWith("AWS_"));
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("AWS_ENDPOINT_URL", proxy.endpoint().toString());
    environment.put("AWS_REGION", S3Server.REGION);
    environment.put("AWS_CONFIG_FILE", config.toString());
    environment.put("AWS_SHARED_CREDENTIALS_FILE", directory.resolve("none").toString());
    environment.put("AWS_LOGIN_CACHE_DIRECTORY", directory.toString());
    Process process = child.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).isZero();
    assertThat(output).contains("NO_TAG");
    assertThat(requests)
        .isNotEmpty()
        .allSatisfy(
            request -> {
              assertThat(request.headers().get("authorization")).contains("=login-key/");
              assertThat(request.headers()).containsEntry("x-amz-security-token", "login-token");
            });
  }
}
