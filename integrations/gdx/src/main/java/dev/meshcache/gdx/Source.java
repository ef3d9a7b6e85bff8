package dev.meshcache.gdx;

import com.badlogic.gdx.utils.Disposable;
import dev.meshcache.Model;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where models come from, by their asset names. Every method may wait for the disk. */
interface Source {
  boolean has(String name);

  /** Returns the model, or throws and says why there is none. */
  Model load(String name);

  /** Returns how to follow the model's file, or null if there is no file to follow. */
  @Nullable Changes changes(String name);

  /** The saves of one file. */
  interface Changes {
    /** Calls back, on any thread, until the result is disposed. */
    Disposable watch(Consumer<Model> onChange);
  }
}
