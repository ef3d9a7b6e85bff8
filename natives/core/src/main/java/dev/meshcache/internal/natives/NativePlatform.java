package dev.meshcache.internal.natives;

import java.io.IOException;

/** One of the six platforms for which we bundle binaries, in LWJGL's words. */
record NativePlatform(String os, String architecture) {
  static NativePlatform current() throws IOException {
    return of(System.getProperty("os.name", ""), System.getProperty("os.arch", ""));
  }

  static NativePlatform of(String osName, String osArch) throws IOException {
    String os = osOf(osName);
    String architecture =
        switch (osArch) {
          case "amd64", "x86_64" -> "x64";
          case "aarch64" -> "arm64";
          default -> null;
        };
    if (os.isEmpty() || architecture == null) {
      throw new IOException(
          "meshcache has binaries for Linux, macOS and Windows on x86-64 and ARM64, but this is "
              + osName
              + " on "
              + osArch);
    }
    return new NativePlatform(os, architecture);
  }

  /** Returns an empty name for any other system. */
  static String osOf(String osName) {
    if (osName.startsWith("Linux")) {
      return "linux";
    }
    if (osName.startsWith("Windows")) {
      return "windows";
    }
    return osName.startsWith("Mac OS X") || osName.startsWith("Darwin") ? "macos" : "";
  }

  /** The name of the platform's folder in our jars, and its Maven classifier. */
  String id() {
    return os + "-" + architecture;
  }

  /**
   * Returns our name for a file of LWJGL's. Windows links a library to whichever loaded one has the
   * name that it asks for, so the build renames our Draco apart from that of an engine's Assimp.
   * Elsewhere the name that is linked to has the version in it.
   */
  static String bundledName(String fileName) {
    return fileName.equals("draco.dll") ? "mcdrc.dll" : fileName;
  }

  String fileName(String library) {
    return switch (os) {
      case "windows" -> bundledName(library + ".dll");
      case "macos" -> "lib" + library + ".dylib";
      default -> "lib" + library + ".so";
    };
  }
}
