package dev.meshcache.internal.bridge;

import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.EntryData;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * Converts between stored bytes and {@code Model} ({@code M}), {@code ModelData} ({@code D}),
 * {@code Image} ({@code I}) or {@code Attribute} ({@code A}).
 */
public interface ModelBridge<M, D, I, A> {
  EntryData encode(D data, byte[] origin);

  /** Returns the same model, for which a store builds ray trees. */
  D withTrees(D data);

  /** Returns the most that those trees would take: 0 if it is to have none. */
  long treeBytes(D data);

  M view(Entry entry);

  Document document(M model);

  /** Returns what has been computed from a model and lives as long as it does, by type. */
  Map<Class<?>, Object> derived(M model);

  /** Returns the image with the pixels of a texture entry in the place of its file. */
  I withPixels(I image, Entry texture);

  /** Returns where a stored model's attribute lies. */
  AttributeItem item(A attribute);

  /** Returns the component at a position in the data of an attribute's record, as a float. */
  float read(A attribute, ByteBuffer data, int at);

  /** Decodes every part of a model, so that no later accessor allocates. */
  void decodeAll(M model);

  /** Lists a model's document, then each of its streams and images once. */
  List<RecordInfo> records(M model);

  /** Throws a runtime exception unless an entry from elsewhere is a valid model or texture. */
  void check(Entry entry);

  StoreFailure.Translator translator();
}
