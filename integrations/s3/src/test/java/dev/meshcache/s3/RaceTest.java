package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.s3.SharingException.Reason;
import dev.meshcache.s3.testing.FaultProxy.Message;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.Meshes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;

/** Two pushers. The proxy lets the second one in at a chosen request of the first. */
@Tag("slow")
class RaceTest extends SharingFixture {
  private static final String TAG_OBJECT = "tags/latest";

  @BeforeEach
  void fillBoth() {
    fill(source, 3, 1);
    fill(target, 3, 2);
  }

  @Test
  void onlySeaweedHonoursConditionalWrites() {
    Connection connection =
        new Connection(
            Address.parse(location),
            server.endpoint(),
            S3Server.REGION,
            AwsBasicCredentials.create(S3Server.ACCESS_KEY, S3Server.SECRET_KEY),
            1,
            Duration.ofSeconds(20));
    Uploads uploads = new Uploads(new Bucket(connection));
    assertThat(uploads.replace("x", ByteBuffer.allocate(1), null)).isTrue();
    assertThat(uploads.replace("x", ByteBuffer.allocate(2), null)).isEqualTo(!S3Server.isSeaweed());
    assertThat(uploads.replace("x", ByteBuffer.allocate(3), "\"" + "0".repeat(32) + "\""))
        .isEqualTo(!S3Server.isSeaweed());
    connection.close();
  }

  /** Checks a write's condition as S3 does, where the server does not. */
  private Message conditionally(Message request) throws IOException {
    if (!S3Server.isSeaweed() && request.is("PUT", TAG_OBJECT)) {
      String etag =
          server.list(prefix + TAG_OBJECT).isEmpty()
              ? null
              : server
                  .client()
                  .headObject(head -> head.bucket(S3Server.BUCKET).key(prefix + TAG_OBJECT))
                  .eTag();
      String wanted = request.headers().get("if-match");
      if ((wanted != null && !wanted.equals(etag))
          || (etag != null && "*".equals(request.headers().get("if-none-match")))) {
        return Message.error(412, "PreconditionFailed", "");
      }
    }
    return proxy.forward(request);
  }

  private void pushEarlierSet(boolean wanted) {
    if (wanted) {
      remote.push(source, TAG);
      source.put("new", Meshes.model(10, 1));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPushThatIsOvertakenFailsAndCanBeRepeated(boolean tagExists) {
    pushEarlierSet(tagExists);
    AtomicBoolean once = new AtomicBoolean();
    try (S3Remote other = direct()) {
      proxy.rule(
          request -> {
            if (request.is("PUT", "/objects/") && !once.getAndSet(true)) {
              other.push(target, TAG);
            }
            return proxy.forward(request);
          });
      assertFails(Reason.CONFLICT, () -> remote.push(source, TAG))
          .hasMessageContaining("another push");
    }
    assertThat(remote.pull(target, TAG).movedModels()).isZero();
    assertThat(remote.push(source, TAG).movedModels()).isZero();
    assertPullGives(source, TAG);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theWriteOfTheTagIsConditional(boolean tagExists) {
    remote.push(target, "other");
    byte[] theirs = server.get(prefix + "tags/other");
    pushEarlierSet(tagExists);
    proxy.rule(
        request -> {
          if (request.is("PUT", TAG_OBJECT)) {
            server.put(prefix + TAG_OBJECT, theirs);
          }
          return conditionally(request);
        });
    assertFails(Reason.CONFLICT, () -> remote.push(source, TAG));
    assertThat(server.get(prefix + TAG_OBJECT)).isEqualTo(theirs);
  }

  @Test
  void aLostReplyIsNoConflict() {
    AtomicBoolean once = new AtomicBoolean();
    proxy.rule(
        request -> {
          Message reply = conditionally(request);
          if (request.is("PUT", TAG_OBJECT) && !once.getAndSet(true)) {
            throw new IOException("lost");
          }
          return reply;
        });
    remote.push(source, TAG);
    assertThat(proxy.count("PUT", TAG_OBJECT)).isEqualTo(2);
    assertPullGives(source, TAG);
  }

  @Test
  void aServerMayRefuseConditionalWrites() {
    proxy.rule(
        request ->
            request.headers().containsKey("if-none-match")
                ? Message.error(501, "NotImplemented", "")
                : proxy.forward(request));
    remote.push(source, TAG);
    assertPullGives(source, TAG);
  }

  @Test
  void ofTwoPushesThatFinishTogetherOneWinsOnAnyServer() {
    CountDownLatch bothReady = new CountDownLatch(2);
    CountDownLatch bothWriting = new CountDownLatch(2);
    proxy.rule(
        request -> {
          if (request.is("PUT", "/claims/move-")) {
            bothReady.countDown();
            bothReady.await();
          } else if (request.is("PUT", TAG_OBJECT)) {
            bothWriting.countDown();
            bothWriting.await(500, TimeUnit.MILLISECONDS);
          }
          return proxy.forward(request);
        });
    Queue<Reason> failures = new ConcurrentLinkedQueue<>();
    Parallel.run(
        2,
        2,
        i -> {
          try {
            remote.push(i == 0 ? source : target, TAG);
          } catch (SharingException e) {
            failures.add(e.reason());
          }
        });
    assertThat(failures).containsExactly(Reason.CONFLICT);
    assertThat(proxy.count("PUT", TAG_OBJECT)).isEqualTo(1);
  }

  @Test
  void aStoreThatChangesDuringItsPushPublishesNothing() {
    proxy.rule(
        request -> {
          if (request.is("PUT", "/claims/keep-")) {
            source.put(key(1), Meshes.model(10, 1));
          }
          return proxy.forward(request);
        });
    assertFails(Reason.CONFLICT, () -> remote.push(source, TAG)).hasMessageContaining(key(1));
    assertThat(server.list(prefix + "tags/")).isEmpty();
  }
}
