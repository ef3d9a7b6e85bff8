package dev.meshcache.benchmarks.level;

import org.lwjgl.opengl.GL11C;

/** The lines by which a game reports to {@link LevelComparison}. */
final class GameOutput {
  static final String FAILED = "failed\t";
  static final String LOADED = "loaded\t";

  private GameOutput() {}

  static void failed(String model, Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause == null) {
      System.out.println(FAILED + model + "\t" + failure);
    } else {
      failed(model, cause);
    }
  }

  /** Throws instead if OpenGL has reported an error. */
  static void loaded(long nanos, int images, long imports) {
    int error = GL11C.glGetError();
    if (error != GL11C.GL_NO_ERROR) {
      throw new IllegalStateException("OpenGL reported error 0x" + Integer.toHexString(error));
    }
    System.out.println(LOADED + nanos + "\t" + images + "\t" + imports);
  }
}
