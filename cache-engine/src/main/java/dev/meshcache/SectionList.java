package dev.meshcache;

import java.util.AbstractList;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** One of a model's lists. Each item is decoded when it is first asked for, and then kept. */
final class SectionList<T> extends AbstractList<T> implements RandomAccess {
  private final Model model;
  private final int section;
  private final @Nullable Object[] items;

  SectionList(Model model, int section) {
    this.model = model;
    this.section = section;
    this.items = new Object[model.document().count(section)];
  }

  @Override
  public int size() {
    return items.length;
  }

  @Override
  @SuppressWarnings("unchecked") // Model pairs each section with its item type.
  public T get(int index) {
    // Items have only final fields and caches of their own, so a racy read is safe.
    Object item = items[index];
    return (T) (item != null ? item : publish(index, ModelDecoder.decode(model, section, index)));
  }

  private synchronized Object publish(int index, Object item) {
    // The first one wins, so that all threads see one object and can compare by identity.
    Object first = items[index];
    if (first != null) {
      return first;
    }
    items[index] = item;
    return item;
  }
}
