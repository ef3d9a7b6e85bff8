package dev.meshcache.internal.store.read;

import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Logs the failures that no caller is told of. The first of each kind is a warning, and the rest
 * are for debugging, since a cause that lasts comes again at every tick.
 */
public final class StoreLog {
  private final Path root;
  private final Set<String> warned = new HashSet<>();

  StoreLog(Path root) {
    this.root = root;
  }

  /** {@code problem} is one of a few fixed phrases. */
  public void warn(String problem, Throwable cause) {
    boolean first;
    synchronized (this) {
      first = warned.add(problem);
    }
    log(first ? Level.WARNING : Level.DEBUG, problem + ": " + cause, cause);
  }

  /** For what the store mends by itself. */
  public void debug(String message, Throwable cause) {
    log(Level.DEBUG, message, cause);
  }

  private void log(Level level, String message, Throwable cause) {
    try {
      System.getLogger("dev.meshcache").log(level, "the store " + root + " " + message, cause);
    } catch (RuntimeException | LinkageError | VirtualMachineError unlogged) {
      // Memory may be what is short, and the failure has been counted.
    }
  }
}
