package dev.meshcache.jme;

import java.lang.System.Logger.Level;

/** The adapter's log. */
final class Log {
  private Log() {}

  static void warn(String message) {
    System.getLogger("dev.meshcache.jme.CachedModelLoader").log(Level.WARNING, message);
  }
}
