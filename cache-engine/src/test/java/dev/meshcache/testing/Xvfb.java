package dev.meshcache.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** An X server of the test's own, on which Mesa renders in software. */
public final class Xvfb implements AutoCloseable {
  private final Process server;
  private final String display;

  private Xvfb(Process server, String display) {
    this.server = server;
    this.display = display;
  }

  /** Starts the server. Where there is none the test is skipped, except in CI, where it fails. */
  public static Xvfb start() throws IOException {
    Process server;
    try {
      // With -displayfd the server picks a free display, and prints its number once it is ready.
      server =
          new ProcessBuilder(
                  "Xvfb",
                  "-displayfd",
                  "1",
                  "-screen",
                  "0",
                  "1280x720x24",
                  "-nolisten",
                  "tcp",
                  "-noreset")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      String reason = "needs Xvfb and Mesa (Debian: xvfb libgl1 libglx-mesa0 libgl1-mesa-dri)";
      // Maven counts a skipped test but does not print why.
      System.err.println("A rendering test " + reason);
      assumeTrue("true".equals(System.getenv("CI")), reason);
      throw new AssertionError(reason, e);
    }
    String number = server.inputReader(StandardCharsets.UTF_8).readLine();
    assertThat(number).as("the display that Xvfb opened").isNotNull();
    return new Xvfb(server, ":" + number);
  }

  /** Runs a main class on this display. */
  public ChildJvm child(Class<?> main, Object... args) {
    return ChildJvm.of(main, args)
        .under(
            "env",
            "-u",
            "WAYLAND_DISPLAY",
            "XDG_SESSION_TYPE=x11",
            "LIBGL_ALWAYS_SOFTWARE=1",
            "DISPLAY=" + display);
  }

  /** Runs a main class on a GPU that lacks an extension. */
  public ChildJvm childWithout(String extension, Class<?> main, Object... args) {
    return child(main, args).under("MESA_EXTENSION_OVERRIDE=-" + extension);
  }

  @Override
  public void close() {
    server.destroy();
    server.onExit().join();
  }
}
