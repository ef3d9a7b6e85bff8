package dev.meshcache.internal.store.catalog;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The steps between which a writer may die. Crash tests stop or kill the process at each. */
public final class CrashPoints {
  public static volatile @Nullable Consumer<String> observer;

  private CrashPoints() {}

  public static void reach(String step) {
    Consumer<String> current = observer;
    if (current != null) {
      current.accept(step);
    }
  }
}
