package dev.meshcache.loader.internal.importer.unchecked;

import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Blender starts a path with two slashes if it is relative, which would pass for a server's. */
record BlenderFiles(SourceFiles files) implements SourceFiles {
  @Override
  public @Nullable ByteBuffer find(String reference) {
    return files.find(reference.startsWith("//") ? reference.substring(2) : reference);
  }

  @Override
  public String name() {
    return files.name();
  }

  @Override
  public ByteBuffer bytes() {
    return files.bytes();
  }

  @Override
  public ByteBuffer allocate(long bytes) {
    return files.allocate(bytes);
  }

  @Override
  public void warn(String message) {
    files.warn(message);
  }

  @Override
  public Limits limits() {
    return files.limits();
  }
}
