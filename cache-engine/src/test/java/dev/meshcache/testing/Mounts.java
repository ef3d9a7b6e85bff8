package dev.meshcache.testing;

import java.io.IOException;
import java.nio.file.Path;

/** File systems that only one child JVM sees. */
public final class Mounts {
  private Mounts() {}

  /** Returns whether this user may mount, trying it on a folder that exists. */
  public static boolean canMount(Path folder) {
    try {
      return new ProcessBuilder(
                  "unshare", "--mount", "mount", "-t", "tmpfs", "none", folder.toString())
              .start()
              .onExit()
              .join()
              .exitValue()
          == 0;
    } catch (IOException noUnshare) {
      return false;
    }
  }

  /** Gives the child an empty disk of this size at a folder that exists. */
  public static ChildJvm withDisk(ChildJvm child, Path folder, int mebibytes) {
    String script = "mount -t tmpfs -o size=" + mebibytes + "m none \"$0\" && exec \"$@\"";
    return child.under("unshare", "--mount", "sh", "-c", script, folder.toString());
  }
}
