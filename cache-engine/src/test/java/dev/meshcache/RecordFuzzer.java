package dev.meshcache;

import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.LooseEntry;
import dev.meshcache.internal.store.layout.RecordData;
import dev.meshcache.internal.store.pack.Bundle;
import dev.meshcache.query.Hit;
import dev.meshcache.query.Raycaster;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Jazzer's target for the record decoders. The input picks a sound model and edits its bytes. The
 * checksums are made afterwards, so that the edits reach the decoders behind them.
 */
public final class RecordFuzzer {
  private static final int EDIT_BYTES = 4;
  static final List<EntryData> SOUND =
      IntStream.range(0, 52)
          .mapToObj(seed -> model(seed))
          .flatMap(data -> Stream.of(data, data.toBuilder().compression(Compression.ALL).build()))
          .map(ModelEncoder::encode)
          .toList();

  private RecordFuzzer() {}

  private static ModelData model(int seed) {
    if (seed >= 48) {
      return ModelAccess.withTrees(ModelData.of(Meshes.strip(90, seed), Meshes.strip(9, seed)));
    }
    ModelData data = seed % 8 == 0 ? Meshes.model(200, seed) : Meshes.random(seed);
    return seed % 3 != 2
        ? data
        : data.toBuilder()
            .attachment("zeros", ByteBuffer.allocate(3000))
            .attachment("seed", ByteBuffer.wrap(new byte[] {(byte) seed}))
            .build();
  }

  /** After the first byte, each edit is: which part, where in it (2 bytes), and the new value. */
  public static void fuzzerTestOneInput(byte[] input) {
    ByteBuffer edits = ByteBuffer.wrap(input);
    EntryData sound = SOUND.get(edits.hasRemaining() ? (edits.get() & 0xFF) % SOUND.size() : 0);
    List<ByteBuffer> parts = parts(sound);
    List<int[]> bundleEdits = new ArrayList<>();
    while (edits.remaining() >= EDIT_BYTES) {
      int choice = edits.get();
      ByteBuffer part = parts.get(choice < 0 ? 0 : choice % parts.size());
      int at = edits.getChar();
      byte value = edits.get();
      if (choice == Byte.MAX_VALUE) {
        bundleEdits.add(new int[] {at, value});
      } else if (part.capacity() > 0) {
        part.put(at % part.capacity(), value);
      }
    }
    byte[] bundle = bundle(sound, parts);
    bundleEdits.forEach(edit -> bundle[edit[0] % bundle.length] = (byte) edit[1]);
    accepts(bundle);
  }

  /** Returns a copy of the document, then of each record. */
  static List<ByteBuffer> parts(EntryData data) {
    return Stream.concat(Stream.of(data.document()), data.records().stream().map(RecordData::bytes))
        .map(
            part ->
                ByteBuffer.allocate(part.limit())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(0, part, 0, part.limit()))
        .collect(Collectors.toList());
  }

  static byte[] bundle(EntryData sound, List<ByteBuffer> parts) {
    List<RecordData> records =
        parts.stream()
            .skip(1)
            .map(bytes -> RecordData.of(bytes, ContentHash.of(bytes, 0, bytes.capacity())))
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Bundle.write(
          Map.of(
              "m",
              LooseEntry.copyOf(
                  new EntryData(parts.get(0), records, List.of(), false, sound.derived()))),
          Channels.newChannel(out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** A bundle is refused with our own exception, or else every value of it can be read. */
  static boolean accepts(byte[] bundle) {
    Collection<Model> models;
    try {
      models = Bundles.read(ByteBuffer.wrap(bundle)).values();
    } catch (StoreException refused) {
      return false;
    }
    for (Model model : models) {
      ModelDigest.of(model);
      model.scene().traverse(node -> node.worldTransform(new float[16], 0));
      if (model.toData().hasTrees()) {
        Raycaster rays = Raycaster.of(model);
        rays.cast(0, 0, -9, 0, 0, 1, 99, new Hit());
        rays.overlap(-99, -99, -99, 99, 99, 99, new Hit(), hit -> true);
      }
    }
    return true;
  }
}
