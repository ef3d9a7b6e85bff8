package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.PixelsItem;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.testing.CheckedStores;
import dev.meshcache.testing.Heap;
import dev.meshcache.testing.Labelled;
import dev.meshcache.testing.Textures;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PixelsTest {
  @RegisterExtension final CheckedStores stores = new CheckedStores();
  @TempDir Path directory;

  private Pixels stored(Compression compression) {
    ModelData model = Textures.model("m", 1, 37, 5).toBuilder().compression(compression).build();
    return stores.open(directory).put("m", model).images().get(0).pixels();
  }

  @ParameterizedTest
  @EnumSource(Compression.class)
  void levelsAreTheChainCutAtEachSize(Compression compression) {
    Pixels pixels = stored(compression);
    ByteBuffer expected = Textures.levels(5, 37);
    assertThat(pixels.levels()).isEqualTo(expected);
    assertThat(pixels.levels().alignmentOffset(0, 64)).isZero();
    int[] sides = {37, 18, 9, 4, 2, 1};
    int[] sizes = {800, 200, 72, 8, 8, 8};
    assertThat(pixels.levelCount()).isEqualTo(sides.length);
    for (int i = 0, at = 0; i < sides.length; at += sizes[i++]) {
      assertThat(pixels.levelWidth(i)).isEqualTo(pixels.levelHeight(i)).isEqualTo(sides[i]);
      assertThat(pixels.level(i)).isEqualTo(expected.slice(at, sizes[i]));
      assertThat(pixels.level(i).isDirect() && pixels.level(i).isReadOnly()).isTrue();
      ByteBuffer copy = ByteBuffer.allocateDirect(sizes[i] + 3);
      pixels.copyLevelTo(i, copy, 3);
      assertThat(copy.slice(3, sizes[i])).isEqualTo(pixels.level(i));
    }
    assertThatThrownBy(() -> pixels.level(6)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> pixels.copyLevelTo(0, ByteBuffer.allocate(799), 0))
        .isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(pixels.contentId())
        .isEqualTo(Textures.image(5, 37).contentId())
        .isNotEqualTo(Textures.image(6, 37).contentId());
  }

  @Test
  void onlyCompressingAllShrinksLevels() {
    Map<Compression, Integer> stored = new HashMap<>();
    for (Compression compression : Compression.values()) {
      Model model =
          Textures.model("m", 1, 256, 5).toBuilder().compression(compression).build().toModel();
      stored.put(
          compression,
          ModelAccess.records(model).stream()
              .mapToInt(RecordInfo::storedBytes)
              .max()
              .orElseThrow());
      assertThat(Labelled.version("m", model.toData().toModel())).isEqualTo(1);
    }
    int plain = Textures.levels(5, 256).limit();
    assertThat(stored.get(Compression.NONE))
        .isEqualTo(stored.get(Compression.INDICES))
        .isEqualTo(plain);
    assertThat(stored.get(Compression.ALL)).isLessThan(plain * 6 / 10);
  }

  @Test
  void copyingALevelAllocatesNothing() {
    Pixels pixels = stored(Compression.NONE);
    ByteBuffer target = ByteBuffer.allocateDirect(800);
    Runnable copy = () -> pixels.copyLevelTo(0, target, 0);
    copy.run();
    assertThat(Heap.allocatedBy(copy)).isZero();
  }

  @Test
  void aTextureFromElsewhereMustBeWhatItSays() {
    PixelsItem sound = Textures.image(5, 37).pixels().item();
    ModelCheck.check(LooseEntry.copyOf(sound.toEntry()));
    int[][] lies = {
      {99, 37, 6},
      {3, 37, 6},
      {1, 41, 6},
      {1, 37, 5},
      {1, 37, 7},
      {1, 0, 6},
      {1, Integer.MAX_VALUE, 6},
      {1, 37, -1}
    };
    for (int[] lie : lies) {
      PixelsItem item =
          new PixelsItem("id", false, lie[0], true, lie[1], 37, lie[2], List.of(), sound.record());
      assertThatThrownBy(
              () -> ModelCheck.check(LooseEntry.copyOf(item.toEntry())), "%s", Arrays.toString(lie))
          .isInstanceOf(RuntimeException.class);
    }
  }
}
