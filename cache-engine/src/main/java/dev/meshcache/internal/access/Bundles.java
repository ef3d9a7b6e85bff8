package dev.meshcache.internal.access;

import dev.meshcache.Model;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.pack.Bundle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Models and textures as self-contained bytes, for another process or machine. */
public final class Bundles {
  private Bundles() {}

  /** Writes models with their textures. */
  public static void write(Map<String, Model> models, WritableByteChannel out) {
    try {
      writeEntries(Link.withTargets(ModelAccess.entries(models)), out);
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
  }

  /** Writes just these entries: a model's textures may travel in other bundles. */
  public static void writeEntries(Map<String, Entry> entries, WritableByteChannel out) {
    try {
      Bundle.write(entries, out);
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the models that {@link #write} wrote, checked as {@link #readEntries} does. */
  public static Map<String, Model> read(ByteBuffer bytes) {
    Map<String, StoredEntry> entries = readChecked(bytes);
    Map<String, Model> models = new LinkedHashMap<>();
    entries.forEach(
        (key, entry) -> {
          if (!entry.isTexture()) {
            entry.resolve(entry.links().stream().map(link -> resolve(key, link, entries)).toList());
            models.put(key, ModelAccess.BRIDGE.view(entry));
          }
        });
    return models;
  }

  /**
   * Returns the entries, having checked every checksum, reference and index. They may point into
   * the buffer, or into memory that ends with this thread's scratch job. Their links have no
   * targets.
   */
  public static Map<String, Entry> readEntries(ByteBuffer bytes) {
    return Collections.unmodifiableMap(readChecked(bytes));
  }

  private static Link resolve(String model, Link link, Map<String, StoredEntry> entries) {
    Entry texture = entries.get(link.key());
    if (texture == null || !link.accepts(texture)) {
      throw ModelAccess.exception(
          StoreFailure.damaged(model + ": the bundle lacks its " + link.key()));
    }
    return Link.to(link.key(), texture);
  }

  private static Map<String, StoredEntry> readChecked(ByteBuffer bytes) {
    Map<String, StoredEntry> entries = new LinkedHashMap<>();
    try {
      for (StoredEntry entry : Bundle.read(bytes)) {
        check(entry);
        entries.put(entry.key(), entry);
      }
    } catch (StoreFailure failure) {
      throw ModelAccess.exception(failure);
    }
    return entries;
  }

  private static void check(StoredEntry entry) {
    try {
      ModelAccess.BRIDGE.check(entry);
    } catch (RuntimeException e) {
      throw new StoreFailure(
          StoreFailure.Reason.DAMAGED,
          entry.key() + ": its description is not valid: " + e.getMessage(),
          e);
    }
  }
}
