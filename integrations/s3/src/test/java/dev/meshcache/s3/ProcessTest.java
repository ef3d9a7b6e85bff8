package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.s3.SharingException.Reason;
import dev.meshcache.s3.testing.FaultProxy.Message;
import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ProcessTest extends SharingFixture {
  private ChildJvm machine(String command, String store) {
    return ChildJvm.of(
        SharingMain.class, command, directory.resolve(store), location, proxy.endpoint());
  }

  private void killWhen(ChildJvm machine, Predicate<Message> moment) throws InterruptedException {
    CompletableFuture<Process> child = new CompletableFuture<>();
    proxy.rule(
        request -> {
          if (moment.test(request)) {
            child.join().destroyForcibly().waitFor();
            throw new IOException("killed");
          }
          return proxy.forward(request);
        });
    child.complete(machine.start());
    try {
      assertThat(child.join().waitFor()).isNotZero();
    } finally {
      child.join().destroyForcibly();
    }
    proxy.reset();
  }

  @Test
  void aKilledPushAndAKilledPullResume() throws InterruptedException {
    fill(source, 60, 1);
    AtomicInteger puts = new AtomicInteger();
    killWhen(
        machine("push", "source"),
        request -> request.is("PUT", "/objects/") && puts.incrementAndGet() > 6);
    assertFails(Reason.NO_TAG, () -> remote.pull(target, TAG));
    assertThat(remote.push(source, TAG).movedModels()).isBetween(1, 55);

    killWhen(machine("pull", "target"), request -> target.keys().size() >= 10);
    assertThat(target.verify().isSound()).isTrue();
    int arrived = target.keys().size();
    assertThat(arrived).isBetween(10, 59);
    assertThat(remote.pull(target, TAG).movedModels()).isEqualTo(60 - arrived);
    assertThat(contents(target)).isEqualTo(contents(source));
  }

  @Test
  void aModelLargerThanTheHeapGoesInParts() throws IOException {
    source.put("terrain", Meshes.model(4_500_000, 1));
    Path scratch = Files.createDirectory(directory.resolve("tmp"));
    String[] flags = {"-Xmx56m", "-Djava.io.tmpdir=" + scratch};
    machine("push", "source").flags(flags).output();
    long bytes = server.list(bundle()).values().iterator().next();
    assertThat(bytes).isGreaterThan(56 << 20);
    assertThat(proxy.count("PUT", "partNumber=")).isEqualTo((bytes - 1) / Uploads.PART_BYTES + 1);

    machine("pull", "target").flags(flags).output();
    assertThat(ModelDigest.of(target.require("terrain")))
        .isEqualTo(ModelDigest.of(source.require("terrain")));
    try (Stream<Path> left = Files.list(scratch)) {
      assertThat(left.filter(file -> file.toString().endsWith(".object"))).isEmpty();
    }
  }

  @Test
  void aFailedUploadInPartsIsAborted() {
    source.put("terrain", Meshes.model(1_100_000, 1));
    proxy.rule(
        request ->
            request.is("PUT", "partNumber=")
                ? Message.error(400, "QuotaExceeded", "")
                : proxy.forward(request));
    assertFails(Reason.SERVER, () -> remote.push(source, TAG));
    assertThat(proxy.count("DELETE", "uploadId=")).isEqualTo(1);
  }
}
