package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.layout.StoreFailure;

/** Checks that this JVM lets Chronicle Map run, before any of its classes is initialised. */
public final class ChronicleRuntime {
  private static final String FLAGS =
      "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED"
          + " --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED"
          + " --add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED"
          + " --add-opens=java.base/java.lang.reflect=ALL-UNNAMED";

  private static volatile boolean ready;
  private static volatile boolean warm;

  private ChronicleRuntime() {}

  public static void require() {
    if (ready) {
      return;
    }
    Module chronicle = chronicleModule();
    Module base = Object.class.getModule();
    Module compiler = ModuleLayer.boot().findModule("jdk.compiler").orElse(null);
    if (compiler == null) {
      throw missing(
          "writing to a store needs the jdk.compiler module, which this runtime lacks;"
              + " run on a JDK, or ship a pack");
    }
    if (!base.isExported("sun.nio.ch", chronicle)
        || !base.isOpen("java.lang", chronicle)
        || !base.isOpen("java.lang.reflect", chronicle)
        || !compiler.isExported("com.sun.tools.javac.file", chronicle)) {
      throw missing("writing to a store needs these JVM flags: " + FLAGS);
    }
    System.getProperties().putIfAbsent("chronicle.announcer.disable", "true");
    // Our exclusion of the analytics jar does not hold against a user's own Chronicle dependency.
    System.getProperties().putIfAbsent("chronicle.analytics.disable", "true");
    ready = true;
  }

  /** Starts Chronicle, which runs javac, once per JVM. */
  public static void warmUp() {
    require();
    if (!warm) {
      warm = true;
      SegmentFile.warmUp();
    }
  }

  private static Module chronicleModule() {
    try {
      return Class.forName(
              "net.openhft.chronicle.map.ChronicleMap",
              false,
              ChronicleRuntime.class.getClassLoader())
          .getModule();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw missing("writing to a store needs chronicle-map on the class path");
    }
  }

  private static StoreFailure missing(String message) {
    return new StoreFailure(StoreFailure.Reason.MISSING_RUNTIME, message);
  }
}
