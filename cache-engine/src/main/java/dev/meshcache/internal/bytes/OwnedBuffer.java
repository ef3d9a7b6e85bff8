package dev.meshcache.internal.bytes;

import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Direct memory or a mapping that its owner frees, with no wait for the collector. Touching it or a
 * slice of it after {@link #close} can crash the JVM, so no user may hold it by then. One that is
 * never closed lasts until it and its slices are collected, as any buffer does.
 *
 * <p>Before JDK 22, a runtime without {@code jdk.unsupported} leaves all of them to the collector.
 */
public final class OwnedBuffer implements Freeable {
  private @Nullable ByteBuffer bytes;
  private final Cleaner.@Nullable Cleanable arena;

  private OwnedBuffer(ByteBuffer bytes, @Nullable ForeignArena arena) {
    this.bytes = bytes.order(ByteOrder.LITTLE_ENDIAN);
    this.arena = arena == null ? null : Unclosed.CLEANER.register(bytes, arena::close);
  }

  /** Its thread starts with the first arena. */
  private static final class Unclosed {
    static final Cleaner CLEANER = Cleaner.create();
  }

  /** Returns zeroed memory. */
  public static OwnedBuffer allocate(int size) {
    ForeignArena arena = arenaIfNeeded();
    return new OwnedBuffer(
        arena == null ? ByteBuffer.allocateDirect(size) : arena.allocate(size), arena);
  }

  /** Maps a whole file, as {@link Mappings#map} does. */
  public static OwnedBuffer map(Path path, boolean writable) throws IOException {
    ForeignArena arena = arenaIfNeeded();
    return new OwnedBuffer(Mappings.map(path, writable, arena), arena);
  }

  public static OwnedBuffer map(
      FileChannel channel, FileChannel.MapMode mode, long position, long size) throws IOException {
    ForeignArena arena = arenaIfNeeded();
    return new OwnedBuffer(
        arena == null
            ? channel.map(mode, position, size)
            : arena.map(channel, mode, position, size),
        arena);
  }

  /** Returns false if closing leaves the memory to the collector. */
  static boolean canFree() {
    return Cleaners.available() || ForeignArena.available();
  }

  /** Closing an arena stops every thread for a moment, so it is the second choice. */
  private static @Nullable ForeignArena arenaIfNeeded() {
    return !Cleaners.available() && ForeignArena.available() ? new ForeignArena() : null;
  }

  /** Returns the bytes, little-endian. */
  public synchronized ByteBuffer bytes() {
    if (bytes == null) {
      throw new IllegalStateException("the buffer has been freed");
    }
    return bytes;
  }

  @Override
  public synchronized void close() {
    ByteBuffer freed = bytes;
    bytes = null;
    if (arena != null) {
      arena.clean();
    } else if (freed != null) {
      Cleaners.clean(freed);
    }
  }
}
