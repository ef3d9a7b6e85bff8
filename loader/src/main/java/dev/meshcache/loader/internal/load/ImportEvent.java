package dev.meshcache.loader.internal.load;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.jspecify.annotations.Nullable;

/** The flight recorder's event for an import, storing included. */
@Name("dev.meshcache.Import")
@Label("Model Import")
@Category("meshcache")
final class ImportEvent extends Event {
  @Label("Key")
  String key = "";

  @Label("Importer")
  String importer = "";

  @Label("Source Size")
  @Description("The model's file and those that it refers to")
  @DataAmount
  long sourceBytes;

  @Label("Outcome")
  String outcome = "";

  @Label("Failure")
  String failure = "";

  /** Keeps the event's class unloaded without a recorder: it is slow to load, and optional. */
  static final class Timing {
    private static final boolean AVAILABLE = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private final @Nullable ImportEvent event;

    Timing() {
      event = AVAILABLE && FlightRecorder.isInitialized() ? new ImportEvent() : null;
      if (event != null) {
        event.begin();
      }
    }

    void end(CompletedLoad result, ImportAttempt attempt) {
      if (event != null) {
        event.key = result.key();
        event.importer = attempt.origin() == null ? "" : attempt.origin().importer();
        event.sourceBytes = attempt.source() == null ? 0 : attempt.source().sourceBytes();
        event.outcome = result.outcome().name();
        event.failure = result.failure() == null ? "" : result.failure().problem();
        event.commit();
      }
    }
  }
}
