package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.pack.Bundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.LinkedHashMap;
import java.util.Map;

/** Models as self-contained bytes, for another process or machine. */
public final class Bundles {
  private Bundles() {}

  public static void write(Map<String, Model> models, WritableByteChannel out) {
    try {
      Bundle.write(ModelAccess.entries(models), out);
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the models, having checked every checksum, reference and index. They may point into the
   * buffer.
   */
  public static Map<String, Model> read(ByteBuffer bytes) {
    Map<String, Model> models = new LinkedHashMap<>();
    try {
      for (StoredEntry entry : Bundle.read(bytes)) {
        models.put(entry.key(), checked(entry));
      }
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
    return models;
  }

  private static Model checked(StoredEntry entry) {
    try {
      ModelAccess.BRIDGE.check(entry);
      return ModelAccess.BRIDGE.view(entry);
    } catch (RuntimeException e) {
      throw new StoreFailure(
          StoreFailure.Reason.DAMAGED,
          entry.key() + ": its description is not valid: " + e.getMessage(),
          e);
    }
  }
}
