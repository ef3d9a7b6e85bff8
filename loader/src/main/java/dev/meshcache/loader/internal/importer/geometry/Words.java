package dev.meshcache.loader.internal.importer.geometry;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A list of 32-bit words. It grows by pages, so a long one is never copied and wastes nothing. */
public final class Words {
  private static final int PAGE_SHIFT = 16;
  private static final int PAGE_WORDS = 1 << PAGE_SHIFT;
  private static final int FIRST_WORDS = 16;

  private final Workspace workspace;
  private ByteBuffer[] pages = new ByteBuffer[1];
  private int capacity;
  private int size;

  public Words(Workspace workspace) {
    this.workspace = workspace;
  }

  public int size() {
    return size;
  }

  public void add(int word) {
    if (size == capacity) {
      grow();
    }
    set(size++, word);
  }

  public int get(int index) {
    return pages[index >>> PAGE_SHIFT].getInt((index & (PAGE_WORDS - 1)) * Integer.BYTES);
  }

  public void set(int index, int word) {
    pages[index >>> PAGE_SHIFT].putInt((index & (PAGE_WORDS - 1)) * Integer.BYTES, word);
  }

  /** Adds a word until there are so many. */
  public Words padTo(long count, int word) {
    while (size < count) {
      add(word);
    }
    return this;
  }

  /** Empties the list, and keeps its memory. */
  public Words clear() {
    size = 0;
    return this;
  }

  /** Returns the two words from an even index on, of which the first is the low half. */
  long pair(int index) {
    return pages[index >>> PAGE_SHIFT].getLong((index & (PAGE_WORDS - 1)) * Integer.BYTES);
  }

  private void grow() {
    if (capacity < PAGE_WORDS) {
      capacity = Math.max(FIRST_WORDS, 4 * capacity);
      ByteBuffer larger = workspace.allocate(capacity * Integer.BYTES);
      pages[0] = size == 0 ? larger : larger.put(0, pages[0], 0, size * Integer.BYTES);
      return;
    }
    if (capacity > Integer.MAX_VALUE - PAGE_WORDS) {
      throw new IllegalArgumentException("has a mesh that takes more than 8 GiB once decoded");
    }
    int page = capacity >>> PAGE_SHIFT;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
    }
    pages[page] = workspace.allocate(PAGE_WORDS * Integer.BYTES);
    capacity += PAGE_WORDS;
  }
}
