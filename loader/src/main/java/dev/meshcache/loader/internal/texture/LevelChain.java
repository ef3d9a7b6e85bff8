package dev.meshcache.loader.internal.texture;

import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.loader.internal.texture.decode.NativeBytes;
import org.jspecify.annotations.Nullable;

/** A texture's levels, and any native memory that holds them until this is closed. */
public record LevelChain(TextureStore.Levels levels, @Nullable NativeBytes memory)
    implements AutoCloseable {
  @Override
  public void close() {
    if (memory != null) {
      memory.close();
    }
  }
}
