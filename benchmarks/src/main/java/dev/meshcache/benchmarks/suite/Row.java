package dev.meshcache.benchmarks.suite;

import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Imports;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A group of related lines of the table, and the fixtures that it reads. */
record Row(String id, String title, List<String> fixtures, Body body) {
  // Only lines that a quick run leaves out read these.
  private static final Set<String> DETAIL =
      Stream.concat(
              Stream.of("meshcache-plain", "rocksdb", "files").map(Fixtures::store),
              Imports.FLAGS.keySet().stream()
                  .filter(options -> !ModelRows.QUICK_OPTIONS.contains(options))
                  .map(Fixtures::cache))
          .collect(Collectors.toSet());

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
    List<String> everyStore = join(stores, List.of(Fixtures.store("meshcache-plain")));
    List<String> ours = stores.subList(0, 1);
    List<String> cache = List.of(Fixtures.SURVEY, Fixtures.cache("default"));
    List<String> jvm = List.of(Fixtures.LIBRARIES);
    List<String> options = Imports.FLAGS.keySet().stream().map(Fixtures::cache).toList();
    List<String> level = List.of(Fixtures.LEVEL, Fixtures.LIBRARIES);
    List<String> survey = List.of(Fixtures.SURVEY);
    return List.of(
        new Row("level", "Load a whole level, textures included", level, LevelRows::load),
        new Row("encode", "First import of the level, warm JVM", level, LevelRows::encode),
        new Row("load", "Open the cache and load all models, warm JVM", cache, ModelRows::load),
        new Row(
            "fresh",
            "Open the cache and load all models, fresh JVM",
            join(cache, jvm),
            ModelRows::fresh),
        new Row("import", "First import of all models, warm JVM", survey, WriteRows::firstImport),
        new Row(
            "stored",
            "Fresh JVM, empty cache, to the first model stored",
            join(survey, jvm),
            WriteRows::firstStored),
        new Row(
            "hit",
            "Resident hit among 10,000 models",
            join(stores, List.of(Fixtures.PROP_FILES)),
            ReadRows::hit),
        new Row("cold", "Restore with a cold page cache", join(everyStore, jvm), ReadRows::cold),
        new Row("put", "Put, for each model", List.of(), WriteRows::put),
        new Row("restore", "Restore to a usable index buffer", stores, ReadRows::restore),
        new Row("checksums", "Restore with checksums", stores.subList(0, 2), ReadRows::checksums),
        new Row("first", "Fresh JVM, open to first model", join(stores, jvm), ReadRows::first),
        new Row("index-type", "Index-type check", shapes, FormatRows::indexType),
        new Row("type-flag", "Save and restore with the type flag", shapes, FormatRows::typeFlag),
        new Row("decode", "Decoding into the caller's buffer", shapes, FormatRows::decode),
        new Row("vertices", "Vertices for an engine", List.of(), VertexRows::vertices),
        new Row("options", "Import options", join(cache, options), ModelRows::options),
        new Row(
            "rays",
            "Rays at the largest model",
            List.of(Fixtures.SURVEY, Fixtures.RAYS, Fixtures.LIBRARIES),
            RayRows::rays),
        new Row("pose", "Pose a character, for each frame", List.of(), PoseRows::pose),
        new Row("contention", "Resident hits beside writers", List.of(), TailRows::contention),
        new Row("frames", "Frames of 10,000 moving instances", List.of(), TailRows::frames),
        new Row(
            "paced",
            "Worst frame at 60 a second, while large models load",
            List.of(),
            TailRows::paced),
        new Row("heap", "Heap held per resident one-mesh model", ours, ReadRows::heap),
        new Row(
            "sharing",
            "Memory of four JVMs that hold all models",
            join(cache, level),
            ModelRows::sharing));
  }

  Stream<String> fixtures(Effort effort) {
    return fixtures.stream().filter(name -> effort != Effort.QUICK || !DETAIL.contains(name));
  }

  private static List<String> join(List<String> some, List<String> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
