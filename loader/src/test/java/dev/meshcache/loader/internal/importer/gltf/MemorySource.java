package dev.meshcache.loader.internal.importer.gltf;

import dev.meshcache.Model;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model and its neighbouring files in memory, for reading without a cache. */
public final class MemorySource implements SourceFiles {
  public final Map<String, byte[]> files = new HashMap<>();
  public final List<String> warnings = new ArrayList<>();
  public Limits limits = Limits.DEFAULT;
  long allocated;

  private final byte[] model;

  public MemorySource(byte[] model) {
    this.model = model;
  }

  Model load() {
    try {
      return new BuiltInImporters(null).read("gltf", this).toModel();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String name() {
    return "test.gltf";
  }

  @Override
  public ByteBuffer bytes() {
    return view(model);
  }

  @Override
  public @Nullable ByteBuffer find(String reference) {
    byte[] file = files.get(reference.replace('\\', '/'));
    return file == null ? null : view(file);
  }

  @Override
  public ByteBuffer allocate(long bytes) {
    allocated += bytes;
    if (allocated > limits.maxDecodedBytes()) {
      throw new ImportFailure(name(), "allocates past the limit");
    }
    return ByteBuffer.allocate(Math.toIntExact(bytes)).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void warn(String message) {
    warnings.add(message);
  }

  @Override
  public Limits limits() {
    return limits;
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }
}
