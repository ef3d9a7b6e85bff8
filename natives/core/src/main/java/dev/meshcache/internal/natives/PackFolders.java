package dev.meshcache.internal.natives;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The folders for unpacked packs, which are found and guarded as those for native code are. */
public final class PackFolders {
  private static final String PROPERTY = "meshcache.packs.dir";

  /** What is done in a folder. */
  public interface Work<T> {
    T in(Path folder) throws IOException;
  }

  private PackFolders() {}

  /** Does the work in the best folder in which it succeeds. */
  public static <T> T run(Work<T> work) throws IOException {
    String os = NativePlatform.osOf(System.getProperty("os.name", ""));
    List<String> problems = new ArrayList<>();
    for (UnpackFolder folder : UnpackFolder.candidates("packs", PROPERTY, os)) {
      try {
        // A copy in a folder of one run would never be used again.
        if (folder.kind() != UnpackFolder.Kind.SHARED) {
          return work.in(folder.open());
        }
      } catch (IOException e) {
        problems.add(folder.path() + ": " + e);
      }
    }
    problems.add("-D" + PROPERTY + "=DIR names another folder");
    throw new IOException(String.join("; ", problems));
  }
}
