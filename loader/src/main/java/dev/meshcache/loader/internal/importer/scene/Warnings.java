package dev.meshcache.loader.internal.importer.scene;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Warns once of each kind of loss, however often a file has it. */
public final class Warnings {
  private final SourceFiles source;
  private final Set<String> kinds = new HashSet<>();

  public Warnings(SourceFiles source) {
    this.source = source;
  }

  public void once(String message) {
    if (kinds.add(message)) {
      source.warn(message);
    }
  }

  public void once(String kind, Supplier<String> message) {
    if (kinds.add(kind)) {
      source.warn(message.get());
    }
  }
}
