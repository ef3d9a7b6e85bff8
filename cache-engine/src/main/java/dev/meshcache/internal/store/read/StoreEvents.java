package dev.meshcache.internal.store.read;

import dev.meshcache.internal.store.layout.StoredEntry;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.jspecify.annotations.Nullable;

/** Flight Recorder events. Their classes load only once a recorder has been started. */
public final class StoreEvents {
  private static final boolean AVAILABLE = isAvailable();

  private StoreEvents() {}

  private static boolean isAvailable() {
    try {
      FlightRecorder.isInitialized();
      return true;
    } catch (NoClassDefFoundError withoutJfrModule) {
      return false;
    }
  }

  private static boolean recording() {
    return AVAILABLE && FlightRecorder.isInitialized();
  }

  static @Nullable Object beginRestore() {
    return recording() ? Restore.start() : null;
  }

  static void endRestore(Object event, StoredEntry entry, boolean checksummed) {
    Restore.finish(event, entry, checksummed);
  }

  public static void evicted(int segment, long bytes, int dropped, int relocated) {
    if (recording()) {
      Eviction.emit(segment, bytes, dropped, relocated);
    }
  }

  @Name("dev.meshcache.Restore")
  @Label("Model Restore")
  @Category("meshcache")
  static final class Restore extends Event {
    @Label("Key")
    String key = "";

    @Label("Checksummed")
    boolean checksummed;

    static Object start() {
      Restore event = new Restore();
      event.begin();
      return event;
    }

    static void finish(Object started, StoredEntry entry, boolean checksummed) {
      Restore event = (Restore) started;
      if (event.isEnabled()) {
        event.key = entry.key();
        event.checksummed = checksummed;
        event.commit();
      }
    }
  }

  @Name("dev.meshcache.Eviction")
  @Label("Segment Eviction")
  @Category("meshcache")
  static final class Eviction extends Event {
    @Label("Segment")
    int segment;

    @Label("Size")
    @DataAmount
    long bytes;

    @Label("Models Dropped")
    int dropped;

    // Users' recordings know the relocated models by this name.
    @Label("Models Carried")
    int carried;

    static void emit(int segment, long bytes, int dropped, int relocated) {
      Eviction event = new Eviction();
      event.segment = segment;
      event.bytes = bytes;
      event.dropped = dropped;
      event.carried = relocated;
      event.commit();
    }
  }
}
