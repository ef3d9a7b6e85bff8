package dev.meshcache.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.meshcache.s3.SharingException.Reason;
import dev.meshcache.s3.testing.S3Server;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;

/** S3 answers the last request of an upload in parts with 200, then spaces, then the outcome. */
@Timeout(120)
@Tag("slow")
class CompletionTest {
  private static final int BYTES = 2 * Uploads.PART_BYTES + 1;
  private static final String DONE =
      "<CompleteMultipartUploadResult><ETag>\"e-3\"</ETag></CompleteMultipartUploadResult>";

  private record Reply(int status, int spaces, String outcome) {}

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger completions = new AtomicInteger();
  private final AtomicInteger aborts = new AtomicInteger();
  private volatile List<Reply> replies;
  private volatile long storedBytes = -1;
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
      switch (exchange.getRequestMethod()) {
        case "PUT" -> {
          exchange.getResponseHeaders().add("ETag", "\"e\"");
          exchange.sendResponseHeaders(200, -1);
        }
        case "DELETE" -> {
          aborts.incrementAndGet();
          exchange.sendResponseHeaders(204, -1);
        }
        case "HEAD" -> {
          exchange.getResponseHeaders().add("Content-Length", "" + Math.max(0, storedBytes));
          exchange.sendResponseHeaders(storedBytes < 0 ? 404 : 200, -1);
        }
        default ->
            send(
                exchange,
                exchange.getRequestURI().getQuery().contains("uploadId")
                    ? replies.get(Math.min(completions.getAndIncrement(), replies.size() - 1))
                    : new Reply(200, 0, "<Result><UploadId>u</UploadId></Result>"));
      }
    }
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    exchange.sendResponseHeaders(reply.status(), 0);
    OutputStream out = exchange.getResponseBody();
    if (!reply.outcome().isEmpty()) {
      out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".getBytes(UTF_8));
    }
    for (int i = 0; i < reply.spaces(); i++) {
      out.write(' ');
      out.flush();
      LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
    }
    out.write(reply.outcome().getBytes(UTF_8));
  }

  private static Reply error(int status, String code) {
    return new Reply(status, 1, "<Error><Code>" + code + "</Code></Error>");
  }

  private void upload(int timeoutSeconds, Reply... inTurn) {
    replies = List.of(inTurn);
    Connection connection =
        new Connection(
            Address.parse("s3://models/x"),
            S3Server.loopback(server.getAddress().getPort()),
            S3Server.REGION,
            AwsBasicCredentials.create("id", "secret"),
            2,
            Duration.ofSeconds(timeoutSeconds));
    try {
      new Uploads(new Bucket(connection)).put("big", ByteBuffer.allocate(BYTES), bytes -> {});
    } finally {
      connection.close();
    }
  }

  @Test
  void mayTakeManyTimeoutsWhileSpacesArrive() {
    upload(1, new Reply(200, 80, DONE));
    assertThat(completions).hasValue(1);
  }

  @Test
  void aPassingErrorInA200IsTriedAgain() {
    upload(20, error(200, "InternalError"), new Reply(200, 1, DONE));
    assertThat(completions).hasValue(2);
    assertThat(aborts).hasValue(0);
  }

  @Test
  void aLastingErrorInA200Fails() {
    SharingFixture.assertFails(Reason.SERVER, () -> upload(20, error(200, "InvalidPart")))
        .hasMessageContaining("InvalidPart");
    assertThat(aborts).hasValue(1);
  }

  @Test
  void a200WithNoOutcomeIsNoSuccess() {
    SharingFixture.assertFails(Reason.SERVER, () -> upload(20, new Reply(200, 0, "")));
    assertThat(aborts).hasValue(1);
  }

  @Test
  void anUploadThatAnEarlierAttemptCompletedHasSucceeded() {
    storedBytes = BYTES;
    upload(20, error(500, "InternalError"), error(404, "NoSuchUpload"));
    assertThat(aborts).hasValue(0);
  }

  @Test
  void anUploadThatIsGoneAndLeftNoWholeObjectFails() {
    for (long bytes : new long[] {-1, BYTES - 1}) {
      storedBytes = bytes;
      SharingFixture.assertFails(Reason.SERVER, () -> upload(20, error(404, "NoSuchUpload")))
          .hasMessageContaining("NoSuchUpload");
    }
  }
}
