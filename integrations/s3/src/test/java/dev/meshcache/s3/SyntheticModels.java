package dev.meshcache.s3;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** The bundles and manifest of an imagined set of models, worked out without a store or server. */
record SyntheticModels(Set<ObjectId> bundles, Manifest manifest) {
  /** Returns models of 2 to 78 kB. */
  static List<Inventory.Summary> items(int count, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Inventory.Summary> items = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      items.add(
          item("assets/set" + (10_000 + i / 1_000) + "/prop" + (10_000_000 + i) + ".glb", random));
    }
    return items;
  }

  static Inventory.Summary item(String key, SplittableRandom random) {
    byte[] fingerprint = new byte[ObjectId.HASH_BYTES];
    random.nextBytes(fingerprint);
    return new Inventory.Summary(
        key, HexFormat.of().formatHex(fingerprint), random.nextInt(2_000, 78_000), false);
  }

  static SyntheticModels of(List<Inventory.Summary> items, int limit) {
    Inventory inventory = new Inventory(items);
    Set<ObjectId> bundles = new HashSet<>();
    List<ManifestRow> rows = new ArrayList<>();
    for (Partitioner.Run run :
        Partitioner.split(inventory.keys, i -> items.get(i).bytes(), limit, 0)) {
      List<Inventory.Summary> members = items.subList(run.from(), run.to());
      ObjectId bundle =
          new ObjectId(
              inventory.digest(run),
              (int) members.stream().mapToLong(Inventory.Summary::bytes).sum());
      bundles.add(bundle);
      members.forEach(item -> rows.add(ManifestRow.model(item, bundle)));
    }
    return new SyntheticModels(bundles, Manifest.build(inventory, rows, SizeLimits.page(limit)));
  }

  Set<ObjectId> pages() {
    return manifest.pages().keySet();
  }

  static List<ObjectId> added(Set<ObjectId> before, Set<ObjectId> after) {
    return after.stream().filter(id -> !before.contains(id)).toList();
  }

  static long bytes(Collection<ObjectId> objects) {
    return objects.stream().mapToLong(ObjectId::size).sum();
  }
}
