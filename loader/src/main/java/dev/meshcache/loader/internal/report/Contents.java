package dev.meshcache.loader.internal.report;

import dev.meshcache.Compression;
import dev.meshcache.Image;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.loader.internal.texture.TextureUses;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The sizes of a model's records and images. */
public record Contents(List<RecordInfo> records, List<MeasuredImage> images) {
  static Contents of(Model model) {
    List<MeasuredImage> images = new ArrayList<>();
    List<Integer> shown =
        TextureUses.hasAlternatives(model.extensionsUsed())
            ? TextureUses.split(model.toData()).files()
            : null;
    for (Image image : model.images()) {
      int index = images.size();
      MeasuredImage measured = MeasuredImage.of(MeasuredImage.nameOf(image, index), image);
      images.add(shown == null || shown.get(index) == index ? measured : measured.notUploaded());
    }
    return new Contents(ModelAccess.records(model), images);
  }

  /** Returns what one texture entry adds to a store. Equal {@code id}s mean the same entry. */
  static Contents ofTexture(long id, TextureStore.Levels levels, boolean compressed) {
    ScratchJob scratch = ScratchJob.open();
    try (scratch) {
      // As long as the SHA-256 that a real entry holds.
      String key = String.format(Locale.ROOT, "%064x", id);
      Image image =
          TextureStore.holdForJob(key, compressed, levels)
              .applyTo(Image.of(Metadata.NONE, "", "", ByteBuffer.allocate(0)));
      ModelData holder =
          ModelData.builder()
              .images(List.of(image))
              .compression(compressed ? Compression.ALL : Compression.NONE)
              .build();
      Contents all = of(ModelAccess.toModelForJob(holder, new byte[0]));
      return new Contents(all.records.stream().filter(Contents::isImage).toList(), all.images);
    }
  }

  static boolean isImage(RecordInfo record) {
    return record.kind().equals(RecordInfo.IMAGE);
  }

  long storedBytes() {
    return records.stream().mapToLong(RecordInfo::storedBytes).sum();
  }
}
