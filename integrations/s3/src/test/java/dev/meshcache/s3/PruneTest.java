package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.s3.testing.FaultProxy.Message;
import dev.meshcache.s3.testing.S3Server;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class PruneTest extends SharingFixture {
  private Set<String> old;

  /** The source's objects are in the bucket as garbage, and the tag names the target's. */
  @BeforeEach
  void pushTwice() {
    fill(source, 6, 1);
    fill(target, 6, 2);
    remote.push(source, TAG);
    old = objects();
    remote.push(target, TAG);
  }

  private void moveServerClock(Duration ahead) {
    proxy.rule(
        request -> {
          Message reply = proxy.forward(request);
          reply
              .headers()
              .put(
                  "date",
                  DateTimeFormatter.RFC_1123_DATE_TIME.format(
                      ZonedDateTime.now(ZoneOffset.UTC).plus(ahead)));
          return reply;
        });
  }

  @Test
  void onlyOldGarbageGoes() {
    List<String> foreign =
        List.of(
            prefix + "objects/notes.txt",
            prefix + "objects/deeper/" + "a".repeat(64),
            prefix + "claims/mine");
    foreign.forEach(key -> server.put(key, new byte[1]));
    Map<String, Long> before = server.list(prefix);
    assertThat(remote.prune(Duration.ofHours(1)).objects()).isZero();

    moveServerClock(Duration.ofMinutes(61));
    Pruned pruned = remote.prune(Duration.ofHours(1));
    assertThat(pruned.objects()).isEqualTo(old.size());
    assertThat(pruned.bytes()).isEqualTo(old.stream().mapToLong(before::get).sum());
    before.keySet().removeAll(old);
    assertThat(server.list(prefix)).isEqualTo(before).containsKeys(foreign.toArray(String[]::new));
  }

  @Test
  void everyTagKeepsItsObjects() {
    remote.push(source, "v1");
    assertThat(remote.prune(Duration.ZERO).objects()).isZero();
    server.delete(prefix + "tags/v1");
    assertThat(remote.prune(Duration.ZERO).objects()).isEqualTo(old.size());
  }

  @Test
  void listingsAreReadToTheirEnd() {
    Parallel.run(
        4, 1_010, i -> server.put(prefix + "objects/" + "%064x".formatted(i), new byte[1]));
    proxy.reset();
    assertThat(remote.push(source, "v1").movedModels()).isZero();
    assertThat(proxy.count("GET", "continuation-token")).isEqualTo(1);
  }

  @Test
  void aPruneSparesOldObjectsThatARunningPushReuses() {
    try (S3Remote other = direct()) {
      proxy.rule(
          request -> {
            if (request.is("PUT", "/tags/")) {
              other.prune(Duration.ZERO);
            }
            return proxy.forward(request);
          });
      assertThat(remote.push(source, TAG).movedModels()).isZero();
    }
    assertPullGives(source, TAG);
  }

  @Test
  void aPruneSparesWhatWasTaggedSinceItLooked() {
    try (S3Remote other = direct()) {
      proxy.rule(
          request -> {
            if (request.is("PUT", "/claims/drop-")) {
              other.push(source, "v1");
            }
            return proxy.forward(request);
          });
      assertThat(remote.prune(Duration.ZERO).objects()).isZero();
    }
    assertPullGives(source, "v1");
  }

  @Test
  void aPushWaitsForAPruneThatIsDeletingItsObjects() throws Exception {
    CountDownLatch deleting = new CountDownLatch(1);
    CountDownLatch pushWaits = new CountDownLatch(2);
    proxy.rule(
        request -> {
          if (request.is("DELETE", "/objects/")) {
            deleting.countDown();
            pushWaits.await(30, TimeUnit.SECONDS);
          } else if (request.is("GET", "/claims/drop-")) {
            pushWaits.countDown();
          }
          return proxy.forward(request);
        });
    FutureTask<Pruned> prune = new FutureTask<>(() -> remote.prune(Duration.ZERO));
    new Thread(prune).start();
    deleting.await();
    assertThat(remote.push(source, TAG).movedModels()).isEqualTo(6);
    assertThat(prune.get().objects()).isEqualTo(old.size());
    assertPullGives(source, TAG);
  }

  @Test
  void aPullFollowsATagThatMovesAndIsPrunedUnderIt() {
    AtomicBoolean once = new AtomicBoolean();
    target.clear();
    try (S3Remote other = direct()) {
      proxy.rule(
          request -> {
            if (request.is("GET", "/objects/") && !once.getAndSet(true)) {
              other.push(source, TAG);
              other.prune(Duration.ZERO);
            }
            return proxy.forward(request);
          });
      assertPullGives(source, TAG);
    }
  }

  @Test
  void whatAKilledPushLeftLapses() {
    proxy.rule(
        request ->
            request.is("PUT", "/tags/") || request.is("DELETE", "")
                ? Message.error(400, "Gone", "")
                : proxy.forward(request));
    assertThatThrownBy(() -> remote.push(source, TAG)).isInstanceOf(SharingException.class);
    server
        .client()
        .createMultipartUpload(
            create -> create.bucket(S3Server.BUCKET).key(prefix + "objects/" + "b".repeat(64)));
    proxy.reset();
    assertThat(remote.prune(Duration.ZERO).objects()).isZero();
    assertThat(server.list(prefix + "claims/")).hasSize(2);
    assertThat(proxy.count("DELETE", "uploadId")).isZero();

    moveServerClock(Duration.ofDays(3));
    assertThat(remote.prune(Duration.ZERO).objects()).isEqualTo(old.size());
    assertThat(server.list(prefix + "claims/")).isEmpty();
    // An upload of unknown age might be running, and SeaweedFS does not say when one began.
    assertThat(server.client().listMultipartUploads(list -> list.bucket(S3Server.BUCKET)).uploads())
        .filteredOn(upload -> upload.key().startsWith(prefix))
        .hasSize(S3Server.isSeaweed() ? 1 : 0)
        .allMatch(upload -> upload.initiated() == null);
  }
}
