package dev.meshcache.internal.natives.lwjgl;

import dev.meshcache.internal.natives.CallMemory;
import dev.meshcache.internal.natives.Zstandard;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.zstd.ZSTDInBuffer;
import org.lwjgl.util.zstd.ZSTDOutBuffer;
import org.lwjgl.util.zstd.Zstd;
import org.lwjgl.util.zstd.ZstdErrors;

public final class LwjglZstandard implements Zstandard {
  // About 50 MB/s on BC blocks, which keeps pace with making them.
  private static final int LEVEL = 9;
  private static final String NO_MEMORY = "no native memory for Zstandard";

  /** Starts the library, so that no later call fails to link. */
  public LwjglZstandard() {
    failed(bound(0));
  }

  @Override
  public long bound(long size) {
    return Zstd.ZSTD_compressBound(size);
  }

  @Override
  public long compress(long from, long size, long to, long capacity) {
    long result = Zstd.nZSTD_compress(to, capacity, from, size, LEVEL);
    if (failed(result)) {
      throw new IllegalArgumentException("Zstandard: " + Zstd.ZSTD_getErrorName(result));
    }
    return result;
  }

  @Override
  public long decompress(long from, long size, long to, long capacity) {
    long result = Zstd.nZSTD_decompress(to, capacity, from, size);
    return failed(result) ? -1 : result;
  }

  @Override
  public boolean decompressStart(long from, long size, long to, int count) {
    long stream = Zstd.ZSTD_createDStream();
    if (stream == MemoryUtil.NULL) {
      throw new OutOfMemoryError(NO_MEMORY);
    }
    try (CallMemory memory = new CallMemory()) {
      MemoryStack stack = MemoryStack.create(memory.bytes());
      ZSTDInBuffer in =
          ZSTDInBuffer.calloc(stack).src(MemoryUtil.memByteBuffer(from, Math.toIntExact(size)));
      ZSTDOutBuffer out = ZSTDOutBuffer.calloc(stack).dst(MemoryUtil.memByteBuffer(to, count));
      return !failed(Zstd.ZSTD_decompressStream(stream, out, in)) && out.pos() == count;
    } finally {
      Zstd.ZSTD_freeDStream(stream);
    }
  }

  // Lack of memory must not pass for damage.
  private static boolean failed(long result) {
    if (!Zstd.ZSTD_isError(result)) {
      return false;
    }
    if (Zstd.ZSTD_getErrorCode(result) == ZstdErrors.ZSTD_error_memory_allocation) {
      throw new OutOfMemoryError(NO_MEMORY);
    }
    return true;
  }
}
