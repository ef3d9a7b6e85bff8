package dev.meshcache.internal.store.segment;

import dev.meshcache.internal.bytes.Mappings;
import dev.meshcache.internal.library.LibraryLoader;
import dev.meshcache.internal.store.catalog.CrashPoints;
import dev.meshcache.internal.store.layout.Room;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts Chronicle Map, having checked that this JVM lets it run. */
public final class ChronicleRuntime {
  private static final String FLAGS =
      "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED"
          + " --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED"
          + " --add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED"
          + " --add-opens=java.base/java.lang=ALL-UNNAMED"
          + " --add-opens=java.base/java.lang.reflect=ALL-UNNAMED";

  private static final String BINDING =
      ChronicleRuntime.class.getPackageName() + ".ChronicleSegment";
  private static final ClassLoader LOADER =
      LibraryLoader.of(ChronicleRuntime.class, BINDING, "net.openhft.");

  private static volatile @Nullable SegmentFactory started;
  private static volatile boolean warm;

  private ChronicleRuntime() {}

  /**
   * Returns the maker of segments, or says what this JVM lacks. For a thread that nobody
   * interrupts.
   */
  public static SegmentFactory segments() {
    SegmentFactory factory = started;
    return factory != null ? factory : startOnce();
  }

  /** Returns the maker of segments once Chronicle has made a map, for which it runs javac. */
  public static SegmentFactory warmUp() {
    SegmentFactory factory = segments();
    synchronized (ChronicleRuntime.class) {
      if (!warm) {
        factory.warmUp();
        warm = true;
      }
    }
    return factory;
  }

  /** Returns the maker of segments if {@link #warmUp} has succeeded. */
  public static @Nullable SegmentFactory ifWarm() {
    return warm ? started : null;
  }

  private static synchronized SegmentFactory startOnce() {
    if (started == null) {
      check();
      started = start();
    }
    return started;
  }

  private static void check() {
    Module chronicle = chronicleModule();
    Module base = Object.class.getModule();
    Module compiler = ModuleLayer.boot().findModule("jdk.compiler").orElse(null);
    if (compiler == null) {
      throw missing(
          "writing Chronicle segments needs the jdk.compiler module, which this runtime lacks;"
              + " run on a JDK, or use plain segments");
    }
    if (!base.isExported("sun.nio.ch", chronicle)
        || !base.isOpen("java.lang", chronicle)
        || !base.isOpen("java.lang.reflect", chronicle)
        || !compiler.isExported("com.sun.tools.javac.file", chronicle)) {
      throw missing("writing Chronicle segments needs these JVM flags: " + FLAGS);
    }
  }

  private static SegmentFactory start() {
    System.getProperties().putIfAbsent("chronicle.announcer.disable", "true");
    // Our exclusion of the analytics jar does not hold against a user's own Chronicle dependency.
    System.getProperties().putIfAbsent("chronicle.analytics.disable", "true");
    Module engine = ChronicleRuntime.class.getModule();
    if (!engine.isNamed()) {
      return new ChronicleSegmentFactory();
    }
    for (Class<?> used :
        List.of(
            SegmentFile.class,
            Room.class,
            CrashPoints.class,
            Mappings.class,
            LibraryLoader.class)) {
      engine.addExports(used.getPackageName(), LOADER.getUnnamedModule());
    }
    try {
      return LOADER
          .loadClass(BINDING + "Factory")
          .asSubclass(SegmentFactory.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Chronicle Map could not be started", e);
    }
  }

  private static Module chronicleModule() {
    try {
      return Class.forName("net.openhft.chronicle.map.ChronicleMap", false, LOADER).getModule();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw missing(
          "writing Chronicle segments needs chronicle-map on the class path or module path");
    }
  }

  private static StoreFailure missing(String message) {
    return new StoreFailure(StoreFailure.Reason.MISSING_RUNTIME, message);
  }
}
