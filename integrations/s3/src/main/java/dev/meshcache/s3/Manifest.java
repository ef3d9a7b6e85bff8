package dev.meshcache.s3;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A tree of immutable pages that maps keys to bundles. Each row has a digest of the models under
 * it, which a store can work out for itself, so a pull reads only the pages where it differs.
 *
 * <p>A page is an {@link Envelope} "MCPG" of a u32 level and then {@link ManifestRow rows} in key
 * order.
 *
 * @param pages the encoded pages
 */
record Manifest(ManifestRow root, Map<ObjectId, ByteBuffer> pages) {
  private static final String MAGIC = "MCPG";
  private static final int ROW_BYTES = 48;
  private static final int LEAST_ROWS_PER_LIMIT = 8;

  /** Builds the tree over one row for each of the inventory's models. */
  static Manifest build(Inventory inventory, List<ManifestRow> models, int pageLimit) {
    Map<ObjectId, ByteBuffer> pages = new LinkedHashMap<>();
    List<ManifestRow> rows = models;
    do {
      rows = parents(inventory, rows, pageLimit, pages);
    } while (rows.size() > 1);
    return new Manifest(rows.get(0), pages);
  }

  private static List<ManifestRow> parents(
      Inventory inventory, List<ManifestRow> rows, int limit, Map<ObjectId, ByteBuffer> pages) {
    int level = rows.get(0).level();
    List<String> keys = rows.stream().map(ManifestRow::first).toList();
    List<ManifestRow> parents = new ArrayList<>();
    // The cap lets rows with huge keys share a page, so that every level is smaller than the last.
    for (Partitioner.Run run :
        Partitioner.split(
            keys,
            i -> Math.min(weight(rows.get(i)), limit / LEAST_ROWS_PER_LIMIT),
            limit,
            level + 1)) {
      ByteBuffer page = encode(rows.subList(run.from(), run.to()));
      ObjectId id = ObjectId.of(page);
      pages.put(id, page);
      String first = rows.get(run.from()).first();
      String last = rows.get(run.to() - 1).last();
      Partitioner.Run covered = inventory.range(first, last);
      parents.add(
          new ManifestRow(
              level + 1,
              first,
              last,
              covered.to() - covered.from(),
              inventory.digest(covered),
              id));
    }
    return parents;
  }

  private static int weight(ManifestRow row) {
    return ROW_BYTES
        + row.first().length()
        + (row.level() > 0 ? ROW_BYTES + row.last().length() : 0);
  }

  static ByteBuffer encode(List<ManifestRow> rows) {
    Envelope out = new Envelope(MAGIC).number(rows.get(0).level());
    ManifestRow previous = null;
    for (ManifestRow row : rows) {
      row.write(out, previous);
      previous = row;
    }
    return out.finish();
  }

  /** Returns a page's rows, having checked that they are what its parent says. */
  static List<ManifestRow> decode(ByteBuffer page, ManifestRow parent, String url) {
    return Envelope.read(
        page,
        MAGIC,
        url,
        in -> {
          int level = in.getInt();
          Envelope.require(level == parent.level() - 1, "it is at the wrong level");
          List<ManifestRow> rows = new ArrayList<>();
          long models = 0;
          ManifestRow row = null;
          do {
            row = ManifestRow.read(in, level, row);
            rows.add(row);
            models += row.models();
          } while (in.hasRemaining());
          Envelope.require(
              models == parent.models()
                  && rows.get(0).first().equals(parent.first())
                  && row.last().equals(parent.last()),
              "it does not hold the keys that its parent lists");
          return rows;
        });
  }

  /**
   * Walks down from the roots, a level at a time. {@code visit} sees each row that is reached, on
   * the calling thread, and says whether to read its page.
   */
  static void walk(Bucket bucket, List<ManifestRow> roots, Predicate<ManifestRow> visit) {
    List<ManifestRow> rows = roots;
    while (!rows.isEmpty()) {
      List<ManifestRow> wanted = new ArrayList<>();
      for (ManifestRow row : rows) {
        if (visit.test(row) && row.level() > 0) {
          wanted.add(row);
        }
      }
      List<List<ManifestRow>> children =
          new ArrayList<>(Collections.nCopies(wanted.size(), List.of()));
      Parallel.run(
          bucket.connection.threads,
          wanted.size(),
          i -> {
            ObjectId page = wanted.get(i).object();
            children.set(
                i,
                decode(
                    page.download(bucket, bytes -> {}),
                    wanted.get(i),
                    bucket.address.url(page.name())));
          });
      rows = children.stream().flatMap(List::stream).toList();
    }
  }
}
