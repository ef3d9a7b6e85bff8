package dev.meshcache.internal.natives.lwjgl;

import dev.meshcache.internal.natives.Linker;
import java.lang.reflect.Field;
import org.lwjgl.system.Configuration;

/** The first class to run in the private class loader. */
public final class LwjglLinker implements Linker {
  /** Makes our LWJGL forget the system properties, which are meant for the engine's. */
  public LwjglLinker() throws IllegalAccessException {
    for (Field field : Configuration.class.getFields()) {
      if (field.get(null) instanceof Configuration<?> option) {
        option.set(null);
      }
    }
    // Saves the search for allocators that we do not bundle.
    Configuration.MEMORY_ALLOCATOR.set("system");
  }

  @Override
  public void load(String absolutePath) {
    System.load(absolutePath);
  }
}
