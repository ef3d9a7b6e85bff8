package dev.meshcache.internal.access;

import dev.meshcache.Model;
import java.nio.file.Path;
import java.util.Map;

/** Writes stores for shipping. */
public final class Packs {
  private Packs() {}

  /** Makes a directory a pack of these models, replacing a pack that is there in one step. */
  public static void write(Path out, Map<String, Model> models) {
    Engine.ACCESS.writePack(out, models);
  }
}
