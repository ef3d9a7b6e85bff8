package dev.meshcache.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Version;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration.GLEmulation;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A hidden libGDX window in which a script runs on the render thread, and then the JVM ends. */
final class Game extends Lwjgl3Application {
  interface Script {
    void run() throws Exception;
  }

  private static final Queue<Runnable> POSTED = new ConcurrentLinkedQueue<>();

  private Game(Script script, Lwjgl3ApplicationConfiguration config) {
    super(
        new ApplicationAdapter() {
          @Override
          public void create() {
            try {
              System.out.println("libGDX " + version() + " on GL " + (Gdx.gl30 == null ? 2 : 3));
              script.run();
              assertThat(Gdx.gl.glGetError()).as("OpenGL's error").isZero();
              System.exit(0);
            } catch (Exception | AssertionError e) {
              e.printStackTrace();
              System.exit(1);
            }
          }
        },
        config);
  }

  static void play(int glVersion, Script script) {
    Lwjgl3ApplicationConfiguration config = new Lwjgl3ApplicationConfiguration();
    config.disableAudio(true);
    config.setInitialVisible(false);
    config.setWindowedMode(64, 64);
    if (glVersion == 3) {
      config.setOpenGLEmulation(GLEmulation.GL30, 3, 3);
    }
    new Game(script, config);
  }

  /** Does what libGDX does between two frames. Returns whether anything had been posted. */
  static boolean nextFrame() {
    boolean any = !POSTED.isEmpty();
    for (Runnable posted; (posted = POSTED.poll()) != null; ) {
      posted.run();
    }
    return any;
  }

  static boolean hasPosted() {
    return !POSTED.isEmpty();
  }

  @Override
  public void postRunnable(Runnable runnable) {
    POSTED.add(runnable);
  }

  // The constant VERSION would be inlined.
  private static String version() {
    return Version.MAJOR + "." + Version.MINOR;
  }
}
