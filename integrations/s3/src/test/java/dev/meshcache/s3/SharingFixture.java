package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.s3.SharingException.Reason;
import dev.meshcache.s3.testing.FaultProxy;
import dev.meshcache.s3.testing.S3Server;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two stores, and a prefix of their own behind a proxy. Both must be sound after every test. */
@Timeout(180)
abstract class SharingFixture {
  static final String TAG = S3Remote.DEFAULT_TAG;

  final S3Server server = S3Server.shared();
  final String prefix = server.newPrefix();
  final String location = S3Server.location(prefix);

  @TempDir Path directory;
  FaultProxy proxy;
  S3Remote remote;
  ModelStore source;
  ModelStore target;

  @BeforeEach
  void open() throws IOException {
    proxy = new FaultProxy(server.endpoint());
    remote = builder().open();
    source = ModelStore.open(directory.resolve("source"));
    target = ModelStore.open(directory.resolve("target"));
  }

  @AfterEach
  void close() throws IOException {
    try {
      assertThat(target.verify().isSound()).isTrue();
    } finally {
      remote.close();
      proxy.close();
      source.close();
      target.close();
    }
  }

  S3Remote.Builder builder() {
    return S3Server.remote(location, proxy.endpoint());
  }

  /** Returns a remote for another machine, which the proxy's rules do not touch. */
  S3Remote direct() {
    return S3Server.remote(location, server.endpoint()).open();
  }

  static String key(int number) {
    return "props/%05d.glb".formatted(number);
  }

  static void fill(ModelStore store, int models, int seed) {
    for (int i = 0; i < models; i++) {
      store.put(key(i), Meshes.model(200 + i % 7 * 30, seed * 100_000L + i));
    }
  }

  static Map<String, String> contents(ModelStore store) {
    Map<String, String> digests = new TreeMap<>();
    for (String key : store.keys()) {
      Model model = store.require(key);
      digests.put(key, ModelDigest.of(model));
    }
    return digests;
  }

  void assertPullGives(ModelStore expected, String tag) {
    remote.pull(target, tag);
    assertThat(contents(target)).isNotEmpty().isEqualTo(contents(expected));
  }

  Set<String> objects() {
    return server.list(prefix + ObjectId.FOLDER).keySet();
  }

  /** Returns the largest object, which is a bundle. */
  String bundle() {
    return Collections.max(
            server.list(prefix + ObjectId.FOLDER).entrySet(), Map.Entry.comparingByValue())
        .getKey();
  }

  static AbstractThrowableAssert<?, ?> assertFails(Reason reason, ThrowingCallable call) {
    return assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            SharingException.class,
            e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason))
        .hasNoCause()
        .hasMessageNotContainingAny("\n", S3Server.SECRET_KEY, S3Server.ACCESS_KEY);
  }
}
