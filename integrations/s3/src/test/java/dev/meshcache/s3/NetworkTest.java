package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.s3.SharingException.Reason;
import dev.meshcache.s3.testing.FaultProxy.Message;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.Meshes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;

@Tag("slow")
class NetworkTest extends SharingFixture {
  @BeforeEach
  void fillSource() {
    fill(source, 12, 1);
  }

  private void assertAllFail(S3Remote.Builder builder, Reason reason, String words) {
    try (S3Remote broken = builder.open()) {
      assertFails(reason, () -> broken.push(source, TAG))
          .hasMessageContaining(words)
          .hasMessageNotContaining("hunter2");
      assertFails(reason, () -> broken.pull(target, TAG)).hasMessageContaining(words);
      assertFails(reason, () -> broken.prune(Duration.ZERO)).hasMessageContaining(words);
    }
  }

  @Test
  void wrongCredentials() {
    assertAllFail(
        builder().credentials(S3Server.ACCESS_KEY, "hunter2"), Reason.CREDENTIALS, "credentials");
    assertAllFail(
        builder().credentials("hunter2", S3Server.SECRET_KEY), Reason.CREDENTIALS, "credentials");
  }

  @Test
  void missingBucket() {
    assertAllFail(
        S3Server.remote("s3://no-such-bucket/x", proxy.endpoint()),
        Reason.NO_BUCKET,
        "no-such-bucket does not exist");
  }

  @Test
  void missingTag() {
    assertFails(Reason.NO_TAG, () -> remote.pull(target, "v2"))
        .hasMessageContainingAll(location, "v2");
  }

  @Test
  void unreachableEndpoint() throws IOException {
    int port = S3Server.closedPort();
    assertAllFail(
        S3Server.remote(location, S3Server.loopback(port)),
        Reason.UNREACHABLE,
        port + ": the connection was refused");
  }

  @Test
  void secretsThatAreEchoedOrMalformedAreNotShown() {
    proxy.rule(
        request ->
            Message.error(400, "InvalidToken", request.headers().get("x-amz-security-token")));
    assertAllFail(
        builder().credentials("id", "secret", "hunter2"), Reason.CREDENTIALS, "InvalidToken");
    try (S3Remote pasted = builder().credentials("id", "secret", "hunter2\nhunter2").open()) {
      assertThatThrownBy(() -> pasted.pull(target, TAG))
          .isInstanceOf(SharingException.class)
          .hasNoCause()
          .hasMessageNotContaining("hunter2");
    }
  }

  @Test
  void retriesAreBounded() {
    proxy.rule(request -> Message.error(500, "InternalError", ""));
    assertFails(Reason.SERVER, () -> remote.pull(target, TAG))
        .hasMessageContaining("InternalError");
    assertThat(proxy.requests()).hasSize(Connection.ATTEMPTS);
  }

  @Test
  void aSilentServerTimesOutInBothDirections() throws IOException {
    try (ServerSocket deaf = new ServerSocket()) {
      deaf.setReceiveBufferSize(4096);
      deaf.bind(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0));
      Connection connection =
          new Connection(
              Address.parse(location),
              S3Server.loopback(deaf.getLocalPort()),
              S3Server.REGION,
              AwsBasicCredentials.create("id", "secret"),
              1,
              Duration.ofMillis(40));
      Bucket bucket = new Bucket(connection);
      assertFails(Reason.UNREACHABLE, () -> bucket.get("x", 1)).hasMessageContaining("in time");
      // More than the socket buffers hold, so that the write itself blocks.
      assertFails(
          Reason.UNREACHABLE,
          () -> new Uploads(bucket).put("x", ByteBuffer.allocate(8 << 20), bytes -> {}));
      connection.close();
    }
  }

  @Test
  void errorsAndBrokenDownloadsAreRetried() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    proxy.rule(
        request -> {
          if (request.is("PUT", "/objects/") && seen.add(request.line())) {
            return Message.error(500, "InternalError", "");
          }
          Message reply = proxy.forward(request);
          return request.is("GET", "/objects/") && seen.add(request.line())
              ? reply.cutAt(reply.body().length / 2)
              : reply;
        });
    remote.push(source, TAG);
    long stored = server.list(prefix).values().stream().mapToLong(Long::longValue).sum();
    assertThat(remote.pull(target, TAG).movedBytes()).isEqualTo(stored);
    assertThat(proxy.count("GET", "/objects/")).isEqualTo(2L * objects().size());
    assertThat(contents(target)).isEqualTo(contents(source));
  }

  @Test
  void aDownloadThatAlwaysBreaksIsGivenUp() {
    remote.push(source, TAG);
    String bundle = bundle();
    proxy.rule(
        request ->
            request.is("GET", bundle) ? proxy.forward(request).cutAt(10) : proxy.forward(request));
    assertFails(Reason.UNREACHABLE, () -> remote.pull(target, TAG)).hasMessageContaining(bundle);
    assertThat(proxy.count("GET", bundle)).isEqualTo(Connection.ATTEMPTS);
  }

  @Test
  void theServerRefusesAnUploadThatWasChangedOnTheWay() {
    proxy.rule(
        request -> {
          if (request.is("PUT", "/objects/")) {
            request.body()[20] ^= 1;
          }
          return proxy.forward(request);
        });
    assertThatThrownBy(() -> remote.push(source, TAG)).isInstanceOf(SharingException.class);
    assertThat(server.list(prefix)).isEmpty();
  }

  @Test
  void aFailedPushLeavesTheOldSetAndResumes() {
    target.put("old", Meshes.model(10, 1));
    remote.push(target, TAG);
    AtomicInteger puts = new AtomicInteger();
    proxy.rule(
        request ->
            request.is("PUT", "/objects/") && puts.incrementAndGet() > 2
                ? Message.error(400, "QuotaExceeded", "")
                : proxy.forward(request));
    assertFails(Reason.SERVER, () -> remote.push(source, TAG))
        .hasMessageContaining("QuotaExceeded");
    assertThat(remote.pull(target, TAG).models()).isEqualTo(1);

    int present = objects().size();
    proxy.reset();
    remote.push(source, TAG);
    assertThat(present).isEqualTo(4);
    assertThat(proxy.count("PUT", "/objects/")).isEqualTo(objects().size() - present);
  }

  @Test
  void anInterruptEndsAPullAndTheNextOneResumes() {
    remote.push(source, TAG);
    Thread caller = Thread.currentThread();
    AtomicInteger gets = new AtomicInteger();
    CountDownLatch never = new CountDownLatch(1);
    proxy.rule(
        request -> {
          if (!target.keys().isEmpty() && gets.incrementAndGet() == 1) {
            caller.interrupt();
            never.await(500, TimeUnit.MILLISECONDS);
          }
          return proxy.forward(request);
        });
    try (S3Remote serial = builder().threads(1).open()) {
      assertFails(Reason.INTERRUPTED, () -> serial.pull(target, TAG));
    }
    assertThat(Thread.interrupted()).isTrue();
    proxy.reset();
    int arrived = target.keys().size();
    assertThat(arrived).isBetween(1, 11);
    assertThat(remote.pull(target, TAG).movedModels()).isEqualTo(12 - arrived);
  }
}
