package dev.meshcache.gdx;

import java.lang.System.Logger.Level;

/** The adapter's log. Finding a logger takes tens of milliseconds, so none is kept in advance. */
final class Log {
  private static final String NAME = "dev.meshcache.gdx";

  private Log() {}

  static void warn(String message) {
    System.getLogger(NAME).log(Level.WARNING, message);
  }

  static void debug(String message) {
    System.getLogger(NAME).log(Level.DEBUG, message);
  }
}
