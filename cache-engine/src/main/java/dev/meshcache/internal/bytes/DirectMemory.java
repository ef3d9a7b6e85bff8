package dev.meshcache.internal.bytes;

import dev.meshcache.internal.natives.NativeLibrary;
import dev.meshcache.internal.natives.NativeMemory;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Zeroed, little-endian memory outside the heap, on a 64-byte boundary. It is the JVM's direct
 * memory within our {@link DirectShare}, and a {@link TemporaryFile} past that or if it is very
 * large. Without room for one it is the rest of direct memory, and last of all the C heap.
 */
public final class DirectMemory implements AutoCloseable {
  private static final int ALIGNMENT = 64;
  // Smaller buffers share a file, as a process may have only so many mappings.
  private static final int OWN_FILE_BYTES = 256 << 10;
  private static final int SHARED_FILE_BYTES = 4 << 20;

  /** The JVM zeroes direct memory with no safepoint. A file is slower, but holds up no thread. */
  private static final int MAX_JVM_BYTES = 32 << 20;

  private static ByteBuffer sharedFile = ByteBuffer.allocate(0);

  private final ByteBuffer bytes;
  private final @Nullable Freeable free;
  private DirectShare.@Nullable Charge charge;
  // A file or C heap that has yet to be counted, should it be left to the collector.
  private @Nullable ByteBuffer uncounted;

  private DirectMemory(
      ByteBuffer room, int size, @Nullable Freeable free, DirectShare.@Nullable Charge charge) {
    int start = -room.alignmentOffset(0, ALIGNMENT) & (ALIGNMENT - 1);
    this.bytes = room.slice(start, size).order(ByteOrder.LITTLE_ENDIAN);
    this.free = free;
    this.charge = charge;
  }

  /** Returns memory that a user may hold, and which only the collector frees. */
  public static ByteBuffer allocate(int size) {
    DirectMemory memory = find(size, false);
    memory.leaveToCollector();
    return memory.bytes;
  }

  /** Returns memory that {@link #close} frees, or else the collector. */
  public static DirectMemory own(int size) {
    return find(size, true);
  }

  private static DirectMemory find(int size, boolean owned) {
    Scratch.checkSize(size);
    DirectMemory memory =
        size <= MAX_JVM_BYTES && DirectShare.tryTake(size + ALIGNMENT) ? inJvm(size, owned) : null;
    if (memory != null) {
      return memory;
    }
    try {
      return inFile(size, owned);
    } catch (IOException noRoom) {
      memory = DirectShare.tryExceed(size + ALIGNMENT) ? inJvm(size, owned) : null;
      return memory != null ? memory : CHeap.allocate(size);
    }
  }

  private static @Nullable DirectMemory inJvm(int size, boolean owned) {
    OwnedBuffer owner;
    ByteBuffer room;
    try {
      owner = owned ? OwnedBuffer.allocate(size + ALIGNMENT) : null;
      room = owner != null ? owner.bytes() : ByteBuffer.allocateDirect(size + ALIGNMENT);
    } catch (OutOfMemoryError full) {
      DirectShare.refused(size + ALIGNMENT);
      return null;
    }
    return new DirectMemory(room, size, ifFreeable(owner), DirectShare.Charge.of(room));
  }

  private static @Nullable Freeable ifFreeable(@Nullable OwnedBuffer owner) {
    return owner != null && OwnedBuffer.canFree() ? owner : null;
  }

  private static DirectMemory outsideJvm(ByteBuffer room, int size, @Nullable Freeable free) {
    DirectMemory memory = new DirectMemory(room, size, free, null);
    memory.uncounted = room;
    return memory;
  }

  private static DirectMemory inFile(int size, boolean owned) throws IOException {
    if (!owned) {
      ByteBuffer room = size < OWN_FILE_BYTES ? inSharedFile(size) : TemporaryFile.allocate(size);
      return new DirectMemory(room, size, null, null);
    }
    // A piece of a shared file could not be freed. No native code is loaded just for this.
    if (size < OWN_FILE_BYTES / 4 && NativeLibrary.LWJGL.isLoaded()) {
      try {
        return CHeap.allocate(size);
      } catch (OutOfMemoryError full) {
        // A file will do.
      }
    }
    OwnedBuffer owner = TemporaryFile.own(size + ALIGNMENT);
    return outsideJvm(owner.bytes(), size, ifFreeable(owner));
  }

  private static synchronized ByteBuffer inSharedFile(int size) throws IOException {
    if (sharedFile.remaining() <= size) {
      sharedFile = TemporaryFile.allocate(SHARED_FILE_BYTES);
    }
    return cut(sharedFile, size);
  }

  /** Takes a piece from an aligned buffer's position, and moves that on to the next boundary. */
  public static ByteBuffer cut(ByteBuffer room, int size) {
    ByteBuffer piece = room.slice(room.position(), size).order(ByteOrder.LITTLE_ENDIAN);
    room.position(room.position() + align(size));
    return piece;
  }

  public static int align(int size) {
    return (size + ALIGNMENT - 1) & -ALIGNMENT;
  }

  public ByteBuffer bytes() {
    return bytes;
  }

  /** Says that this may never be closed after all. */
  public void leaveToCollector() {
    ByteBuffer room = uncounted;
    uncounted = null;
    if (room != null) {
      charge = Overflow.charge(room);
    }
  }

  /** Touching the bytes afterwards can crash the JVM. */
  @Override
  public void close() {
    if (free == null) {
      leaveToCollector();
      return;
    }
    free.close();
    if (charge != null) {
      charge.end();
    }
  }

  private static final class CHeap {
    private static @Nullable Cleaner cleaner;

    /** Its thread starts with the first buffer, or with a later one if that fails. */
    private static synchronized Cleaner cleaner() {
      if (cleaner == null) {
        cleaner = Cleaner.create();
      }
      return cleaner;
    }

    static DirectMemory allocate(int size) {
      NativeMemory heap;
      try {
        heap = NativeMemory.get();
      } catch (LinkageError missing) {
        throw new OutOfMemoryError(
            "no room for "
                + size
                + " bytes in direct memory or in "
                + System.getProperty("java.io.tmpdir"));
      }
      Cleaner unfreed = cleaner();
      ByteBuffer room = heap.allocate(size + ALIGNMENT);
      long address = heap.address(room);
      Cleaner.Cleanable free = unfreed.register(room, () -> heap.free(address));
      ByteBuffer zeros = ByteBuffer.allocate(Math.min(room.capacity(), Slices.BYTES));
      for (int done = 0, step; done < room.capacity(); done += step) {
        step = Math.min(room.capacity() - done, zeros.capacity());
        room.put(done, zeros, 0, step);
      }
      return outsideJvm(room, size, free::clean);
    }
  }
}
