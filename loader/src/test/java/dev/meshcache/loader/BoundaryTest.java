package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.load.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What users see of the values that cross between the public package and the internal ones. */
class BoundaryTest extends Project {
  private ModelCache.Builder reading(Function<ImportSource, ModelData> read) {
    return settings()
        .importer(
            new Importer() {
              @Override
              public String version() {
                return "own/1";
              }

              @Override
              public Set<String> extensions() {
                return Set.of("own");
              }

              @Override
              public ModelData read(ImportSource source) {
                return read.apply(source);
              }
            });
  }

  @Test
  void bothSidesHaveTheSameOutcomesInTheSameOrder() {
    assertThat(Arrays.toString(Outcome.values()))
        .isEqualTo(Arrays.toString(LoadResult.Outcome.values()));
  }

  @Test
  void anImportersOwnExceptionReachesEveryCallerAndTheListener() {
    ImportException own = new ImportException("elsewhere", "is odd", new IOException("why"));
    ModelCache cache =
        open(
            reading(
                source -> {
                  throw own;
                }));
    Path file = write("assets/a.own", "a");
    List<Path> files = List.of(file);

    assertThat(catchThrowable(() -> cache.loadModel(file))).isSameAs(own);
    assertThat(cache.load(file).failure()).isSameAs(own);
    assertThat(catchThrowable(() -> cache.loadModelAsync(file).join()).getCause()).isSameAs(own);
    assertThat(cache.preload(files).join().failures().get(0).failure()).isSameAs(own);
    PackException unpacked =
        catchThrowableOfType(
            PackException.class, () -> cache.pack(file.getParent(), temp.resolve("pack")));
    assertThat(unpacked.failures()).containsExactly(own);
    assertThat(failures).hasSize(5).containsOnly(own);
  }

  @Test
  void anImporterSeesItsLimitsAndRefusalsAsPublicTypes() {
    ImportLimits limits = ImportLimits.DEFAULT.withMaxDecodedBytes(8);
    List<Object> seen = new ArrayList<>();
    Function<ImportSource, ModelData> read =
        source -> {
          seen.add(source.limits());
          seen.add(catchThrowable(() -> source.allocate(9)));
          seen.add(catchThrowable(() -> source.find("../outside")));
          source.find("../outside");
          return ModelData.builder().build();
        };
    write("../outside", "b");
    Path file = write("a.own", "a");

    ImportException failure = open(reading(read).limits(limits)).load(file).failure();

    assertThat(seen.get(0)).isSameAs(limits);
    assertThat((Throwable) seen.get(1))
        .isInstanceOf(ImportException.class)
        .hasMessage(file + ": decodes to more than the limit of 8 bytes")
        .hasNoCause();
    assertThat(failure).isSameAs(seen.get(2)).hasCauseExactlyInstanceOf(IOException.class);
  }

  @Test
  void aBuiltInImportersFailureIsOneExceptionThatShowsWhereItWasThrown() {
    ImportException failure = open().load(write("a.gltf", "{")).failure();

    assertThat(failures).containsExactly(failure);
    assertThat(failure.getStackTrace()).anyMatch(at -> at.getMethodName().equals("read"));
    for (Throwable link = failure; link != null; link = link.getCause()) {
      assertThat(link.getClass().getName()).doesNotContain(".internal.");
    }
  }

  @Test
  void anImporterThatReturnsNullFailsItsLoadAlone() {
    Path file = write("a.own", "a");

    assertThat(open(reading(source -> null)).load(file).failure())
        .hasMessageStartingWith(file.toString())
        .hasMessageEndingWith("the importer returned null");
  }
}
