package dev.meshcache.jme;

import dev.meshcache.Model;
import java.util.function.BooleanSupplier;

/** Where models come from, by their asset names. Every method may wait for the disk. */
interface Source {
  /** A model, and whether loading its name now would give another. The test does not pin it. */
  record Loaded(Model model, BooleanSupplier isOutdated) {}

  /** Returns the root path of the {@link CachedModelLocator} that finds its models. */
  String locatorRoot();

  boolean has(String name);

  /** Returns the model, or throws and says why there is none. */
  Loaded load(String name);
}
