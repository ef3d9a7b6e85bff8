package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.loader.internal.importer.gltf.json.FileUri;
import dev.meshcache.loader.internal.importer.gltf.json.Uri;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads buffers and decodes buffer views, each once and only if something uses it. */
public final class Buffers {
  /** Writers differ on whether a buffer's length includes its padding. */
  private static final int PADDING_BYTES = 3;

  private final List<BufferSpec> buffers;
  private final List<ViewSpec> views;
  private final @Nullable ByteBuffer binaryChunk;
  private final SourceFiles source;
  private final @Nullable ByteBuffer[] loaded;
  private final Map<Uri, ByteBuffer> files = new HashMap<>();
  private final Map<MeshoptSpec, ByteBuffer> decoded = new HashMap<>();

  public Buffers(
      List<BufferSpec> buffers,
      List<ViewSpec> views,
      @Nullable ByteBuffer binaryChunk,
      SourceFiles source) {
    this.buffers = buffers;
    this.views = views;
    this.binaryChunk = binaryChunk;
    this.source = source;
    this.loaded = new ByteBuffer[buffers.size()];
    DecodedBytesBudget decoding = new DecodedBytesBudget(source.limits());
    Set<MeshoptSpec> distinct = new HashSet<>();
    for (ViewSpec view : views) {
      MeshoptSpec meshopt = view.meshopt();
      if (meshopt != null && distinct.add(meshopt)) {
        decoding.spend(meshopt.decodedBytes());
      }
    }
  }

  public ViewSpec spec(int view) {
    return Place.get("buffer view", views, view);
  }

  /** Returns a little-endian view of a buffer view's bytes. */
  public ByteBuffer view(int index) {
    ViewSpec view = spec(index);
    MeshoptSpec meshopt = view.meshopt();
    try {
      return meshopt == null
          ? range(view.buffer(), view.offset(), view.length())
          : decoded
              .computeIfAbsent(meshopt, this::decode)
              .duplicate()
              .order(ByteOrder.LITTLE_ENDIAN);
    } catch (IllegalArgumentException invalid) {
      throw Place.in("buffer view " + index, invalid);
    }
  }

  /** Returns the bytes behind a URI, or null if its file is missing. */
  public @Nullable ByteBuffer load(Uri uri) {
    ByteBuffer bytes = files.get(uri);
    if (bytes == null) {
      bytes = uri.load(source);
      if (bytes != null) {
        files.put(uri, bytes);
      }
    }
    return bytes;
  }

  private ByteBuffer decode(MeshoptSpec spec) {
    ByteBuffer compressed = range(spec.buffer(), spec.offset(), spec.length());
    ByteBuffer target = source.allocate(spec.decodedBytes());
    try {
      if (target.hasRemaining()) {
        MeshoptDecoder.decode(spec, compressed, target);
      }
    } catch (LinkageError missing) {
      throw new IllegalArgumentException(
          "its meshopt compression cannot be decoded, as " + missing.getMessage(), missing);
    }
    return target;
  }

  private ByteBuffer range(int buffer, long offset, long length) {
    ByteBuffer bytes = buffer(buffer);
    if (offset + length > bytes.limit()) {
      throw new IllegalArgumentException(
          "ends at byte "
              + (offset + length)
              + ", but buffer "
              + buffer
              + " holds "
              + bytes.limit());
    }
    return bytes.slice((int) offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer buffer(int index) {
    BufferSpec spec = Place.get("buffer", buffers, index);
    ByteBuffer bytes = loaded[index];
    if (bytes == null) {
      try {
        bytes = read(spec, index);
      } catch (IllegalArgumentException invalid) {
        throw Place.in("buffer " + index, invalid);
      }
      loaded[index] = bytes;
    }
    return bytes;
  }

  private ByteBuffer read(BufferSpec spec, int index) {
    Uri uri = spec.uri();
    ByteBuffer bytes = uri != null ? load(uri) : index == 0 ? binaryChunk : null;
    String what = uri instanceof FileUri ? "the file " + uri.path() : "its data";
    if (bytes == null) {
      throw new IllegalArgumentException(
          uri == null ? "has no URI, and no binary chunk belongs to it" : what + " is missing");
    }
    if (bytes.limit() + PADDING_BYTES < spec.length()) {
      String mistake = FileSignature.mistake(bytes);
      throw new IllegalArgumentException(
          what
              + " "
              + (mistake != null
                  ? mistake
                  : "is cut short: it holds " + bytes.limit() + " of " + spec.length() + " bytes"));
    }
    return bytes;
  }
}
