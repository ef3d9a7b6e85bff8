package dev.meshcache.benchmarks;

import dev.meshcache.benchmarks.parsers.Parser;
import dev.meshcache.benchmarks.rig.FreshJvm;
import dev.meshcache.benchmarks.rig.PageCache;
import dev.meshcache.benchmarks.rig.Settings;
import dev.meshcache.benchmarks.rig.TexturedLevel;
import java.util.logging.LogManager;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Loads a whole level until every stream and every texture is in memory. */
public class LevelBenchmark extends Defaults {
  @Param({"meshcache-bc", "meshcache-bc7", "assimp-stb", "jgltf-stb"})
  public String parser = "";

  /** The contender, in this JVM. */
  @State(Scope.Benchmark)
  public static class Warm {
    private Parser reader;
    private String[] files;

    @Setup
    public void choose(LevelBenchmark benchmark) throws Exception {
      LogManager.getLogManager().reset();
      TexturedLevel level = TexturedLevel.get();
      files = level.names(benchmark.parser);
      reader = Parser.of(benchmark.parser, Settings.level(), level.cache(benchmark.parser));
    }

    @TearDown(Level.Invocation)
    public void release() {
      reader.release();
    }
  }

  @Benchmark
  public Object warm(Warm warm) throws Exception {
    return warm.reader.readAll(warm.files);
  }

  /** The gauge is what the new JVM timed itself. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  public void fresh() throws Exception {
    FreshJvm.measure(TexturedLevel.get().freshJvm("all", parser));
  }

  /** The same, with neither the sources nor the cache in the page cache. Linux only. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  public void cold() throws Exception {
    TexturedLevel level = TexturedLevel.get();
    ProcessBuilder jvm = level.freshJvm("all", parser);
    PageCache.drop(Settings.level());
    PageCache.drop(level.directory());
    FreshJvm.measure(jvm);
  }
}
