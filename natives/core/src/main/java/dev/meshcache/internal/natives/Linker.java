package dev.meshcache.internal.natives;

/** Loads binaries from within the private class loader, to which the JVM then ties them. */
public interface Linker {
  void load(String absolutePath);
}
