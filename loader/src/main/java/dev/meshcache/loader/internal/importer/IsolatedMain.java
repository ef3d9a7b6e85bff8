package dev.meshcache.loader.internal.importer;

import dev.meshcache.loader.internal.importer.isolation.ImportServer;

/** Where the child JVM of an isolated import starts. */
final class IsolatedMain {
  private IsolatedMain() {}

  public static void main(String[] args) {
    ImportServer.serve((format, source) -> FileFormat.valueOf(format).read(source, source.bytes()));
  }
}
