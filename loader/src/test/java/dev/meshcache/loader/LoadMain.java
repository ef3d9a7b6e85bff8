package dev.meshcache.loader;

import dev.meshcache.SegmentKind;
import dev.meshcache.testing.ModelDigest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A child JVM that loads files: cache directory, asset root, files. Prints what it got. */
final class LoadMain {
  /** The flag that makes it insist on Chronicle segments. */
  static final String CHRONICLE = "-Dchronicle=true";

  private LoadMain() {}

  public static void main(String[] args) {
    ModelCache.Builder builder = ModelCache.builder(Path.of(args[0]));
    if (Boolean.getBoolean("chronicle")) {
      builder.segments(SegmentKind.CHRONICLE);
    }
    try (ModelCache cache =
        builder
            .assetRoot(Path.of(args[1]))
            .onFailure(failure -> System.out.println("heard " + failure.getClass().getSimpleName()))
            .open()) {
      List<LoadResult> results = new ArrayList<>();
      for (int i = 2; i < args.length; i++) {
        results.add(cache.load(Path.of(args[i])));
      }
      System.out.println("all loaded");
      for (LoadResult result : results) {
        boolean resident = cache.getIfResident(result.path()) == result.model();
        System.out.println(line(result.outcome(), result) + (resident ? " resident" : ""));
      }
      System.out.println(cache.stats());
    }
  }

  static String line(LoadResult.Outcome outcome, LoadResult result) {
    return result.key() + " " + outcome + " " + ModelDigest.brief(result.model());
  }
}
