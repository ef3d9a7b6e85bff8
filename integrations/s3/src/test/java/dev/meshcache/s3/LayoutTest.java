package dev.meshcache.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.s3.SharingException.Reason;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class LayoutTest {
  private static final int LIMIT = 256 << 10;
  private static final ObjectId BUNDLE = new ObjectId("bb".repeat(32), 300);

  @Test
  void cutsAreThoseOfSplittingAtTheHighestGap() {
    for (int count : List.of(1, 2, 3, 10, 500)) {
      List<Inventory.Summary> items = SyntheticModels.items(count, count);
      assertThat(Partitioner.split(new Inventory(items).keys, i -> items.get(i).bytes(), 70_000, 0))
          .isEqualTo(split(items, 0, count));
    }
  }

  private static List<Partitioner.Run> split(List<Inventory.Summary> items, int from, int to) {
    if (to - from == 1
        || items.subList(from, to).stream().mapToLong(Inventory.Summary::bytes).sum() <= 70_000) {
      return List.of(new Partitioner.Run(from, to));
    }
    Comparator<Integer> byRank =
        Comparator.comparingLong(
            i ->
                HexFormat.fromHexDigitsToLong(
                    ObjectId.of(StandardCharsets.UTF_8.encode("\0" + items.get(i).key())).hash(),
                    0,
                    16));
    int gap = IntStream.range(from + 1, to).boxed().max(byRank).orElseThrow();
    return Stream.concat(split(items, from, gap).stream(), split(items, gap, to).stream()).toList();
  }

  @Test
  void aChangeAnAdditionOrARemovalStaysLocal() {
    List<Inventory.Summary> items = SyntheticModels.items(5_000, 1);
    SyntheticModels before = SyntheticModels.of(items, LIMIT);
    SplittableRandom random = new SplittableRandom(2);
    for (int trial = 0; trial < 30; trial++) {
      List<Inventory.Summary> edited = new ArrayList<>(items);
      int at = random.nextInt(items.size());
      switch (trial % 3) {
        case 0 -> edited.set(at, SyntheticModels.item(items.get(at).key(), random));
        case 1 -> edited.add(at + 1, SyntheticModels.item(items.get(at).key() + "x", random));
        default -> edited.remove(at);
      }
      SyntheticModels after = SyntheticModels.of(edited, LIMIT);
      assertThat(SyntheticModels.bytes(SyntheticModels.added(before.bundles(), after.bundles())))
          .isLessThan(2 * LIMIT + 78_000);
      assertThat(SyntheticModels.bytes(SyntheticModels.added(before.pages(), after.pages())))
          .isPositive()
          .isLessThan(SyntheticModels.bytes(before.pages()) / 8);
    }
  }

  @Test
  void theBundleLimitOutlastsSmallChangesAndFollowsLargeOnes() {
    for (long total = 1 << 20; total < 1L << 36; total += total / 7) {
      int limit = SizeLimits.bundle(total, 0);
      assertThat((long) limit).isLessThanOrEqualTo(total / 32);
      assertThat(SizeLimits.bundle(total * 4 / 5, limit)).isEqualTo(limit);
      assertThat(SizeLimits.bundle(total * 2, limit)).isEqualTo(limit);
      assertThat(SizeLimits.bundle(total, Integer.MAX_VALUE)).isEqualTo(limit);
    }
    assertThat(SizeLimits.bundle(1 << 30, 16 << 10)).isEqualTo(4 << 20);
  }

  private static ManifestRow row(String key) {
    return new ManifestRow(0, key, key, 1, "aa".repeat(32), BUNDLE);
  }

  private static ManifestRow parent(String first, String last, int models) {
    return new ManifestRow(1, first, last, models, "cc".repeat(32), BUNDLE);
  }

  private static ByteBuffer sealed(String hex) {
    byte[] body = HexFormat.of().parseHex(hex.replace(" ", ""));
    CRC32C crc = new CRC32C();
    crc.update(body);
    return ByteBuffer.allocate(body.length + 4).put(body).putInt((int) crc.getValue()).flip();
  }

  @Test
  void versionOneIsTheseBytes() {
    String object = "0000012c" + "bb".repeat(32);
    ByteBuffer page =
        sealed(
            "4d435047 00000001 00000000 000161"
                + "aa".repeat(32)
                + object
                + "0002c3a9"
                + "aa".repeat(32)
                + "00000000");
    assertThat(Manifest.encode(List.of(row("a"), row("é")))).isEqualTo(page);
    assertThat(Manifest.decode(page, parent("a", "é", 2), "page"))
        .containsExactly(row("a"), row("é"));

    ByteBuffer tag =
        sealed(
            "4d435447 00000001 00004000 00000001 000161 000162 00000002"
                + "cc".repeat(32)
                + object);
    assertThat(new Tag(16_384, parent("a", "b", 2)).encode()).isEqualTo(tag);
    assertThat(Tag.decode(tag, "tag")).isEqualTo(new Tag(16_384, parent("a", "b", 2)));
  }

  @Test
  void everyTruncationIsRefusedEvenWithAFreshChecksum() {
    byte[] page = Manifest.encode(List.of(row("a"), row("b"))).array();
    for (int length = 0; length < page.length - 4; length++) {
      for (ByteBuffer cut :
          List.of(
              ByteBuffer.wrap(page, 0, length).slice(),
              sealed(HexFormat.of().formatHex(page, 0, length)))) {
        SharingFixture.assertFails(
            Reason.DAMAGED, () -> Manifest.decode(cut, parent("a", "b", 2), "page"));
      }
    }
  }

  @Test
  void aPageMustBeWhatItsParentSays() {
    ManifestRow hugePage =
        new ManifestRow(
            1,
            "a",
            "b",
            2,
            "cc".repeat(32),
            new ObjectId(BUNDLE.hash(), ManifestRow.MAX_PAGE_BYTES + 1));
    SharingFixture.assertFails(
            Reason.DAMAGED, () -> Tag.decode(new Tag(1, hugePage).encode(), "tag"))
        .hasMessageContaining("size");
    for (List<ManifestRow> rows :
        List.of(
            List.of(row("a"), row("a"), row("c")),
            List.of(row("a"), row("d"), row("c")),
            List.of(row("a"), row("c")),
            List.of(row("a"), row("b"), row("d")),
            List.of(parent("a", "c", 3)))) {
      SharingFixture.assertFails(
          Reason.DAMAGED,
          () -> Manifest.decode(Manifest.encode(rows), parent("a", "c", 3), "page"));
    }
  }

  @Test
  void badNamesAreRefusedWithoutQuotingThem() {
    for (String location :
        List.of(
            "", "bucket/x", "s3://", "s3:///x", "s3://me:hunter2@bucket/x", "s3://bucket/a/../b")) {
      assertThatThrownBy(() -> Address.parse(location))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageNotContaining("hunter2");
    }
    for (String tag : List.of("", "..", "a/b", "a b", "x".repeat(129))) {
      assertThatThrownBy(() -> Tag.checkName(tag)).isInstanceOf(IllegalArgumentException.class);
    }
    for (String endpoint : List.of("127.0.0.1", "ftp://127.0.0.1", "http://me:hunter2@127.0.0.1")) {
      assertThatThrownBy(() -> S3Remote.builder("s3://bucket").endpoint(URI.create(endpoint)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageNotContaining("hunter2");
    }
    assertThat(Address.parse("s3://bucket")).isEqualTo(new Address("bucket", ""));
    assertThat(Address.parse("s3://bucket/a//b/")).isEqualTo(new Address("bucket", "a/b/"));
  }
}
