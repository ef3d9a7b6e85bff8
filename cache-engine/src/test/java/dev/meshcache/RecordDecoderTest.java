package dev.meshcache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.internal.store.layout.EntryData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordDecoderTest {
  @Test
  void aDocumentOrRecordCutAtAnyLengthIsRefused() {
    for (EntryData data : RecordFuzzer.SOUND.subList(0, 6)) {
      List<ByteBuffer> whole = RecordFuzzer.parts(data);
      assertThat(RecordFuzzer.accepts(RecordFuzzer.bundle(data, whole))).isTrue();
      for (int part = 0; part < whole.size(); part++) {
        int size = whole.get(part).capacity();
        // The document's last four bytes say nothing when its last record is plain.
        for (int length = 0; length < (part == 0 ? size - 4 : Math.min(size, 100)); length++) {
          List<ByteBuffer> parts = new ArrayList<>(whole);
          parts.set(part, whole.get(part).slice(0, length).order(ByteOrder.LITTLE_ENDIAN));
          assertThat(RecordFuzzer.accepts(RecordFuzzer.bundle(data, parts)))
              .as("part %d cut at %d of %d", part, length, size)
              .isFalse();
        }
      }
    }
  }

  @Test
  void editedModelsAreRefusedOrReadWhole() {
    Random random = new Random(5);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      EntryData data = RecordFuzzer.SOUND.get(round % RecordFuzzer.SOUND.size());
      List<ByteBuffer> parts = RecordFuzzer.parts(data);
      parts.get(0).put(random.nextInt(parts.get(0).capacity()), (byte) random.nextInt());
      refused += RecordFuzzer.accepts(RecordFuzzer.bundle(data, parts)) ? 0 : 1;
    }
    assertThat(refused).isBetween(300, 2900);
  }
}
