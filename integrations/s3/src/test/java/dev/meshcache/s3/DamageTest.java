package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.s3.SharingException.Reason;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a bucket may hold after accidents, other tools and later releases. */
@org.junit.jupiter.api.Tag("slow")
class DamageTest extends SharingFixture {
  @BeforeEach
  void push() {
    fill(source, 8, 1);
    remote.push(source, TAG);
  }

  private void assertPullFails(Reason reason, String... words) {
    assertFails(reason, () -> remote.pull(target, TAG)).hasMessageContainingAll(words);
    assertThat(contents(source)).containsAllEntriesOf(contents(target));
  }

  private String object(String kind) {
    return kind.equals("bundle") ? bundle() : prefix + tag().root().object().name();
  }

  private Tag tag() {
    return Tag.decode(ByteBuffer.wrap(server.get(prefix + "tags/latest")), "tag");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bundle", "page"})
  void eachAccidentIsNamedAndItsAdviceWorks(String kind) {
    String object = object(kind);
    byte[] bytes = server.get(object);

    server.put(object, Arrays.copyOf(bytes, bytes.length - 1));
    assertPullFails(Reason.DAMAGED, object, "cut short");
    remote.push(source, TAG);
    assertThat(server.get(object)).isEqualTo(bytes);

    server.put(object, Arrays.copyOf(bytes, bytes.length + 1));
    assertPullFails(Reason.DAMAGED, object, "longer than");

    bytes[bytes.length / 2] ^= 1;
    server.put(object, bytes);
    assertPullFails(Reason.DAMAGED, object, "SHA-256", "delete it");

    server.delete(object);
    assertPullFails(Reason.DAMAGED, object, "missing");
    remote.push(source, TAG);
    assertPullGives(source, TAG);
  }

  @Test
  void aDamagedTagStopsPullAndPruneUntilTheNextPush() {
    Set<String> objects = objects();
    server.put(prefix + "tags/latest", Arrays.copyOf(server.get(prefix + "tags/latest"), 40));
    assertPullFails(Reason.DAMAGED, "tags/latest", "cut short");
    assertFails(Reason.DAMAGED, () -> remote.prune(Duration.ZERO));
    assertThat(objects()).isEqualTo(objects);
    remote.push(source, TAG);
    assertPullGives(source, TAG);
  }

  @Test
  void aLaterTagIsLeftAlone() {
    Set<String> objects = objects();
    byte[] later = server.get(prefix + "tags/latest");
    later[7] = 2;
    server.put(prefix + "tags/latest", later);
    assertPullFails(Reason.VERSION, "version 2", "upgrade");
    assertFails(Reason.VERSION, () -> remote.push(source, TAG));
    assertFails(Reason.VERSION, () -> remote.prune(Duration.ZERO));
    assertThat(server.get(prefix + "tags/latest")).isEqualTo(later);
    assertThat(objects()).isEqualTo(objects);
  }

  @Test
  void aMatchingHashDoesNotExcuseABundle() {
    byte[] later = bundleOf(key(0));
    later[4]++;
    publishAsFirstModel(later);
    assertPullFails(Reason.VERSION, "objects/", "upgrade");

    byte[] broken = bundleOf(key(0));
    broken[200] ^= 1;
    publishAsFirstModel(broken);
    assertPullFails(Reason.DAMAGED, "objects/", "checksum");

    publishAsFirstModel(bundleOf(key(1)));
    assertPullFails(Reason.DAMAGED, key(0), "manifest");
    assertThat(target.keys()).isEmpty();
  }

  /** Returns a bundle that has a model of the source under the first key. */
  private byte[] bundleOf(String key) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Bundles.write(Map.of(key(0), source.require(key)), Channels.newChannel(out));
    return out.toByteArray();
  }

  private void publishAsFirstModel(byte[] bundle) {
    ObjectId id = ObjectId.of(ByteBuffer.wrap(bundle));
    server.put(prefix + id.name(), bundle);
    Inventory.Summary item = Inventory.summarise(key(0), ModelAccess.entry(source.require(key(0))));
    Manifest manifest =
        Manifest.build(new Inventory(List.of(item)), List.of(ManifestRow.model(item, id)), 4096);
    manifest.pages().forEach((page, bytes) -> server.put(prefix + page.name(), bytes.array()));
    server.put(prefix + "tags/latest", new Tag(1, manifest.root()).encode().array());
  }

  @Test
  void aDamagedLocalEntryIsNotPushedAndIsMendedByAPull() throws IOException {
    remote.pull(target, TAG);
    target.close();
    ByteBuffer positions =
        source
            .require(key(3))
            .meshes()
            .get(0)
            .primitives()
            .get(0)
            .geometry()
            .attribute("POSITION")
            .bytes();
    String pattern = StandardCharsets.ISO_8859_1.decode(positions).toString();
    try (Stream<Path> segments = Files.list(directory.resolve("target/segments"))) {
      for (Path segment : segments.filter(file -> file.toString().endsWith(".cmap")).toList()) {
        int at = Files.readString(segment, StandardCharsets.ISO_8859_1).indexOf(pattern);
        if (at >= 0) {
          try (RandomAccessFile file = new RandomAccessFile(segment.toFile(), "rw")) {
            file.seek(at);
            file.writeLong(-1);
          }
        }
      }
    }
    target = ModelStore.open(directory.resolve("target"));
    assertThatThrownBy(() -> remote.push(target, TAG))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining(key(3));
    assertThat(remote.pull(target, TAG).movedModels()).isEqualTo(1);
    assertThat(contents(target)).isEqualTo(contents(source));
  }
}
