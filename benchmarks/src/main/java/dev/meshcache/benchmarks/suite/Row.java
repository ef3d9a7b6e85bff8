package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Imports;
import java.util.List;
import java.util.stream.Stream;

/** A group of related lines of the table, and the fixtures that it reads. */
record Row(String id, String title, List<String> fixtures, Body body) {
  /** Measures, and adds the lines. */
  interface Body {
    void fill(Lab lab, Section out) throws Exception;
  }

  static List<Row> all() {
    List<String> shapes = List.of(Fixtures.SHAPES);
    List<String> stores =
        Stream.of("meshcache", "lmdb", "chronicle", "rocksdb", "files")
            .map(Fixtures::store)
            .toList();
    List<String> ours = stores.subList(0, 1);
    List<String> cache = List.of(Fixtures.SURVEY, Fixtures.cache("default"));
    List<String> jvm = List.of(Fixtures.LIBRARIES);
    List<String> options = Imports.FLAGS.keySet().stream().map(Fixtures::cache).toList();
    List<String> level = List.of(Fixtures.LEVEL, Fixtures.LIBRARIES);
    return List.of(
        new Row("level", "Load a whole level, textures included", level, LevelRows::load),
        new Row("encode", "First import of the level, warm JVM", level, LevelRows::encode),
        new Row("index-type", "Index-type check", shapes, FormatRows::indexType),
        new Row("type-flag", "Save and restore with the type flag", shapes, FormatRows::typeFlag),
        new Row("hit", "Resident hit among 10,000 models", stores, ReadRows::hit),
        new Row("restore", "Restore to a usable index buffer", stores, ReadRows::restore),
        new Row(
            "checksums",
            "Restore with checksums",
            join(ours, List.of(Fixtures.store("files"))),
            ReadRows::checksums),
        new Row("load", "Open the cache and load all models, warm JVM", cache, ModelRows::load),
        new Row(
            "fresh",
            "Open the cache and load all models, fresh JVM",
            join(cache, jvm),
            ModelRows::fresh),
        new Row("first", "Fresh JVM, open to first model", join(stores, jvm), ReadRows::first),
        new Row("import", "First import of all models, warm JVM", cache, ModelRows::firstImport),
        new Row("put", "Bulk put, for each model", List.of(), WriteRows::put),
        new Row("heap", "Heap held per resident one-mesh model", ours, ReadRows::heap),
        new Row("contention", "Resident hits beside writers", List.of(), WriteRows::contention),
        new Row("frames", "Frames of 10,000 moving instances", List.of(), WriteRows::frames),
        new Row("decode", "Decoding into the caller's buffer", shapes, FormatRows::decode),
        new Row("options", "Import options", join(cache, options), ModelRows::options),
        new Row("cold", "Restore with a cold page cache", join(stores, jvm), ReadRows::cold),
        new Row(
            "sharing",
            "Memory of four JVMs that hold all models",
            join(cache, level),
            ModelRows::sharing));
  }

  private static List<String> join(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
