package dev.meshcache.internal.natives;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What one LWJGL module needs on one platform: its jar, and its binaries in loading order. */
record LibraryFiles(String lwjglModule, BundledFile classes, List<BundledFile> binaries) {
  static LibraryFiles find(
      String artifact, String lwjglModule, List<String> binaries, NativePlatform platform)
      throws IOException {
    BundledFile classes = BundledFile.find("classes", lwjglModule + ".jar");
    if (classes == null) {
      throw new IOException(
          "dev.meshcache:"
              + artifact
              + " is not on the class path or module path, or has lost its folder "
              + BundledFile.ROOT);
    }
    List<BundledFile> found = new ArrayList<>();
    for (String binary : binaries) {
      BundledFile file = BundledFile.find(platform.id(), platform.fileName(binary));
      if (file == null) {
        throw new IOException(
            "this copy of dev.meshcache:"
                + artifact
                + " has no "
                + platform.fileName(binary)
                + " for "
                + platform.id());
      }
      found.add(file);
    }
    return new LibraryFiles(lwjglModule, classes, found);
  }
}
