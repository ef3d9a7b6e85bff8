package dev.meshcache.internal.store.read;

import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Link;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.read.CatalogScan.Damage;
import dev.meshcache.internal.store.read.CatalogScan.Findings;
import dev.meshcache.internal.store.read.CatalogScan.Slot;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass over the entries of one generation of a catalog. Takes no lock. */
final class CatalogWalk {
  /** Sees each entry. Either method may throw a {@link StoreFailure}, which counts as damage. */
  interface Visitor {
    /** A model whose textures are all there. */
    void model(StoredEntry entry, List<StoredEntry> textures);

    /** Each texture once, before the first model that links to it. */
    default void texture(StoredEntry entry) {}
  }

  /** A texture's slot as this walk found it: with an entry, with damage, or evicted. */
  private record Texture(@Nullable StoredEntry entry, @Nullable Damage damage) {}

  private final StoreDirectory directory;
  private final MappedSegments mappings;
  private final Catalog catalog;
  private final Lease lease = new Lease();
  private final Visitor visitor;
  private final Set<Integer> listed;
  private final Map<Integer, MappedSegment> measured = new HashMap<>();
  private final Map<Slot, Texture> textures = new HashMap<>();
  private final Set<Slot> linked = new HashSet<>();
  private final List<Damage> damaged = new ArrayList<>();
  private int models;

  CatalogWalk(StoreDirectory directory, MappedSegments mappings, Catalog catalog, Visitor visitor) {
    this.directory = directory;
    this.mappings = mappings;
    this.catalog = catalog;
    this.visitor = visitor;
    this.listed = catalog.segments.numbers();
  }

  /** Passes over the entries at these locations. No entry may be touched once this returns. */
  Findings run(Set<Long> known) {
    try (lease) {
      for (int slot = 0; slot < catalog.slots(); slot++) {
        long location = catalog.location(slot);
        if (location != Location.NONE
            && !known.contains(location)
            && !isEvicted(listed, location)) {
          visit(slot, new Slot(catalog.hash(slot), location));
        }
      }
    }
    // Users know their models, so a damaged texture is listed only if no model stands for it.
    List<Damage> reported = new ArrayList<>();
    List<Slot> toDrop = new ArrayList<>();
    for (Damage damage : damaged) {
      toDrop.add(damage.slot());
      if (!linked.contains(damage.slot())) {
        reported.add(damage);
      }
    }
    List<Slot> unlinked = new ArrayList<>(textures.keySet());
    unlinked.removeAll(linked);
    return new Findings(models + reported.size(), reported, toDrop, unlinked);
  }

  private void visit(int slot, Slot held) {
    String key = "";
    try {
      StoredEntry entry = open(slot, held);
      key = entry.key();
      if (entry.isTexture()) {
        Damage damage = texture(slot, held).damage();
        if (damage != null) {
          damaged.add(damage);
        }
      } else {
        visitModel(entry);
      }
    } catch (StoreFailure failure) {
      Damage damage = damage(key, failure, slot, held);
      if (damage != null) {
        damaged.add(damage);
      }
    }
  }

  /** A model that has lost a texture to eviction is gone too, and not damaged. */
  private void visitModel(StoredEntry entry) {
    List<Link> links = entry.links();
    if (!links.isEmpty()) {
      entry.checkBody();
    }
    List<StoredEntry> targets = new ArrayList<>(links.size());
    List<Slot> slots = new ArrayList<>(links.size());
    StoreFailure failure = null;
    boolean gone = false;
    for (Link link : links) {
      int slot = catalog.find(Key.hash(link.key().getBytes(StandardCharsets.UTF_8), catalog.id));
      Slot held =
          slot < 0
              ? new Slot(0, Location.NONE)
              : new Slot(catalog.hash(slot), catalog.location(slot));
      boolean absent = held.location() == Location.NONE || isEvicted(listed, held.location());
      Texture texture = absent ? new Texture(null, null) : texture(slot, held);
      if (texture.damage() != null) {
        failure =
            new StoreFailure(
                texture.damage().slot().equals(Slot.UNKNOWN)
                    ? StoreFailure.Reason.IO
                    : StoreFailure.Reason.DAMAGED,
                texture.damage().problem());
      } else if (texture.entry() != null && link.accepts(texture.entry())) {
        targets.add(texture.entry());
      } else {
        gone = true;
      }
      slots.add(held);
    }
    if (gone) {
      return;
    }
    linked.addAll(slots);
    if (failure != null) {
      throw failure;
    }
    visitor.model(entry, targets);
    models++;
  }

  private Texture texture(int slot, Slot held) {
    Texture known = textures.get(held);
    if (known != null) {
      return known;
    }
    try {
      StoredEntry entry = open(slot, held);
      if (!entry.isTexture()) {
        return new Texture(null, null);
      }
      // Or a damaged document would pass for another texture's, and its models for evicted.
      entry.checkBody();
      visitor.texture(entry);
      known = new Texture(entry, null);
    } catch (StoreFailure failure) {
      known = new Texture(null, damage("", failure.in("a texture"), slot, held));
    }
    textures.put(held, known);
    return known;
  }

  private StoredEntry open(int slot, Slot held) {
    if (!CheckedWord.isSound(held.location())) {
      throw StoreFailure.damaged("catalog slot " + slot + " fails its check");
    }
    StoredEntry entry =
        measured
            .computeIfAbsent(
                Location.segment(held.location()), n -> mappings.inspect(catalog.id, n, lease))
            .entry(held.location(), held.keyHash(), false);
    if (Key.hash(entry.keyBytes(), catalog.id) != entry.keyHash || !catalog.isReachable(slot)) {
      throw StoreFailure.damaged("catalog slot " + slot + " does not match its entry's key");
    }
    return entry;
  }

  /** Returns null if the entry has merely been replaced or evicted meanwhile. */
  private @Nullable Damage damage(String key, StoreFailure failure, int slot, Slot held) {
    if (catalog.location(slot) != held.location() || isEvicted(Set.of(), held.location())) {
      return null;
    }
    // A file that cannot be opened now may be sound, so a repair is not told its slot.
    return new Damage(key, failure.problem(), failure.isOfMachine() ? Slot.UNKNOWN : held);
  }

  private boolean isEvicted(Set<Integer> known, long location) {
    int number = Location.segment(location);
    return CheckedWord.isSound(location)
        && !known.contains(number)
        && catalog.segments.find(number, -1) < 0
        && !Files.exists(directory.segment(catalog.id, number));
  }
}
