package dev.meshcache.internal.natives.lwjgl.assimp;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lwjgl.assimp.AIFile;
import org.lwjgl.assimp.AIFileCloseProc;
import org.lwjgl.assimp.AIFileFlushProc;
import org.lwjgl.assimp.AIFileIO;
import org.lwjgl.assimp.AIFileOpenProc;
import org.lwjgl.assimp.AIFileReadProc;
import org.lwjgl.assimp.AIFileSeek;
import org.lwjgl.assimp.AIFileTellProc;
import org.lwjgl.assimp.AIFileWriteProc;
import org.lwjgl.assimp.Assimp;
import org.lwjgl.system.MemoryUtil;

/**
 * The only file system that Assimp sees. The native callbacks are made once, because each is slow
 * to make; Assimp calls them on the importing thread, which is how they find their import.
 */
final class FileCallbacks implements AutoCloseable {
  // A copy has no safepoint, so a longer one would keep a collection waiting.
  private static final int SLICE_BYTES = 256 << 10;

  private static final ThreadLocal<FileCallbacks> CURRENT = new ThreadLocal<>();
  private static final AIFile PROTOTYPE =
      AIFile.calloc()
          .ReadProc(AIFileReadProc.create(FileCallbacks::read))
          .WriteProc(AIFileWriteProc.create((file, from, size, count) -> 0))
          .TellProc(AIFileTellProc.create(file -> bytesOf(file).position()))
          .FileSizeProc(AIFileTellProc.create(file -> bytesOf(file).limit()))
          .SeekProc(AIFileSeek.create(FileCallbacks::seek))
          .FlushProc(AIFileFlushProc.create(file -> {}));
  private static final AIFileIO SYSTEM =
      AIFileIO.calloc()
          .OpenProc(AIFileOpenProc.create((system, name, mode) -> CURRENT.get().open(name)))
          .CloseProc(AIFileCloseProc.create((system, file) -> CURRENT.get().release(file)));

  private final Function<ByteBuffer, @Nullable ByteBuffer> files;
  private final Map<Long, ByteBuffer> open = new HashMap<>();
  private @Nullable Throwable failure;

  private FileCallbacks(Function<ByteBuffer, @Nullable ByteBuffer> files) {
    this.files = files;
  }

  /** Serves this thread's import from {@code files} until the result is closed. */
  static FileCallbacks serve(Function<ByteBuffer, @Nullable ByteBuffer> files) {
    FileCallbacks callbacks = new FileCallbacks(files);
    CURRENT.set(callbacks);
    return callbacks;
  }

  AIFileIO system() {
    return SYSTEM;
  }

  /** Throws what a look-up threw, which could not pass through Assimp's frames. */
  void rethrowFailure() {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }

  @Override
  public void close() {
    open.keySet().forEach(MemoryUtil::nmemFree);
    open.clear();
    CURRENT.remove();
  }

  private long open(long name) {
    try {
      ByteBuffer bytes = failure == null ? files.apply(MemoryUtil.memByteBufferNT1(name)) : null;
      if (bytes == null) {
        return MemoryUtil.NULL;
      }
      long file = AIFile.malloc().set(PROTOTYPE).address();
      open.put(file, bytes.slice());
      return file;
    } catch (RuntimeException | Error e) {
      failure = e;
      return MemoryUtil.NULL;
    }
  }

  private void release(long file) {
    if (open.remove(file) != null) {
      MemoryUtil.nmemFree(file);
    }
  }

  private static ByteBuffer bytesOf(long file) {
    return requireNonNull(CURRENT.get().open.get(file));
  }

  private static long read(long file, long target, long size, long count) {
    ByteBuffer bytes = bytesOf(file);
    long items = size <= 0 || count <= 0 ? 0 : Math.min(count, bytes.remaining() / size);
    int length = (int) (items * size);
    for (int done = 0, step; done < length; done += step) {
      step = Math.min(length - done, SLICE_BYTES);
      MemoryUtil.memByteBuffer(target + done, step).put(0, bytes, bytes.position(), step);
      bytes.position(bytes.position() + step);
    }
    return items;
  }

  private static int seek(long file, long offset, int origin) {
    ByteBuffer bytes = bytesOf(file);
    long to =
        switch (origin) {
          case Assimp.aiOrigin_SET -> offset;
          case Assimp.aiOrigin_CUR -> bytes.position() + offset;
          default -> bytes.limit() - Math.abs(offset);
        };
    if (to < 0 || to > bytes.limit()) {
      return Assimp.aiReturn_FAILURE;
    }
    bytes.position((int) to);
    return Assimp.aiReturn_SUCCESS;
  }
}
