package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.catalog.CurrentCatalog;
import dev.meshcache.internal.store.layout.StoreDirectory;
import dev.meshcache.internal.store.layout.StoreFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The old catalogs and segments that Windows would not delete, because they were mapped. */
public final class Leftovers {
  private Leftovers() {}

  /**
   * Deletes them, and returns those that are still there. Takes the lock only if there are any, and
   * leaves them to the next writer if it cannot.
   */
  public static List<Path> delete(StoreDirectory directory) {
    CurrentCatalog catalogs = CurrentCatalog.unshared(directory);
    try {
      Catalog seen = catalogs.refresh();
      if (seen == null || find(directory, seen).isEmpty()) {
        return List.of();
      }
      CatalogWriter writer = new CatalogWriter(directory, catalogs, 0);
      try {
        return writer.locked(
            catalog -> {
              find(directory, catalog).forEach(file -> file.toFile().delete());
              // A deletion can also be accepted and put off.
              return find(directory, catalog);
            });
      } finally {
        writer.close();
      }
    } catch (IOException | StoreFailure lockedOrReadOnly) {
      return List.of();
    } finally {
      catalogs.unmapAll();
    }
  }

  private static List<Path> find(StoreDirectory directory, Catalog catalog) {
    List<Path> files = new ArrayList<>(directory.catalogsBefore(catalog.generation));
    files.addAll(directory.unlisted(catalog.id, catalog.segments));
    return files;
  }
}
