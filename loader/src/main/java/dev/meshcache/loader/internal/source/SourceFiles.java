package dev.meshcache.loader.internal.source;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A model's file and those that it refers to, as a built-in importer reads them. The public {@code
 * ImportSource} is a view of this, and describes each method. A refusal is an {@link
 * ImportFailure}.
 */
public interface SourceFiles {
  String name();

  ByteBuffer bytes();

  @Nullable ByteBuffer find(String reference);

  ByteBuffer allocate(long bytes);

  void warn(String message);

  Limits limits();
}
