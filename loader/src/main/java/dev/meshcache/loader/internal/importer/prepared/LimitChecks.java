package dev.meshcache.loader.internal.importer.prepared;

import dev.meshcache.loader.internal.source.SourceFiles;

/** Holds what a file claims to the limits, before native code allocates it or recurses into it. */
public final class LimitChecks {
  /** How deep nodes may nest. Assimp recurses, and a native stack overflow ends the process. */
  public static final int MAX_DEPTH = 100_000;

  private LimitChecks() {}

  public static void count(SourceFiles source, long count, String kind) {
    int most = source.limits().maxObjects();
    if (count > most) {
      throw new IllegalArgumentException(
          "has more than " + most + " " + kind + " (the limit maxObjects)");
    }
  }

  public static void decodedBytes(SourceFiles source, long bytes) {
    long most = source.limits().maxDecodedBytes();
    if (bytes < 0 || bytes > most) {
      throw new IllegalArgumentException(
          "decodes to more than " + most + " bytes (the limit maxDecodedBytes)");
    }
  }

  public static void depth(int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "is nested more than " + MAX_DEPTH + " levels deep, which is the limit");
    }
  }
}
