package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobsTest extends Project {
  private Path assets;

  @BeforeEach
  void writeModels() {
    assets = root.resolve("assets");
    for (String name :
        List.of("a.list", "b.glb", "wip/c.list", "props/d.glb", "props/wip/e.glb", "wip/f.blend")) {
      write("assets/" + name, name);
    }
  }

  private String found(ModelCache.Builder settings) {
    return String.join(
        "",
        open(settings).findModels(List.of(assets)).stream()
            .map(file -> file.getFileName().toString().substring(0, 1))
            .sorted()
            .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "*.glb | bde | ac",
        "**/*.glb | bde | ac",
        "**.glb | bde | ac",
        "/*.glb | b | acde",
        "./wip | c | abde",
        "wip | ce | abd",
        "wip/ | ce | abd",
        "wip/** | c | abde",
        "**/wip/** | ce | abd",
        "props/**/*.glb | de | abc",
        "props/*.glb | d | abce",
        "assets/props | de | abc",
        "assets | '' | abcde",
        "{a,d}.* | ad | bce",
        "{**/c.list,b.glb} | bc | ade",
        "[a-c].???? | ac | bde"
      })
  void aGlobSelectsOrLeavesOut(String glob, String included, String excluded) {
    assertThat(found(settings().include(glob))).isEqualTo(included);
    assertThat(found(settings().exclude(glob))).isEqualTo(excluded);
  }

  @Test
  void includesAddUpAndAnExcludeWins() {
    assertThat(found(settings().exclude("wip").include("props").include("*.list"))).isEqualTo("ad");
  }

  @Test
  void whatIsLeftOutBlocksNoPackAndCanStillBeLoaded() {
    ModelCache cache = open(settings().exclude("*.glb", "*.blend"));
    PackReport pack = cache.pack(assets, temp.resolve("pack"));
    assertThat(pack.models()).isEqualTo(2);
    assertThat(pack.skipped()).isEmpty();

    List<Path> named =
        List.of(assets.resolve("a.list"), assets.resolve("b.glb"), assets.resolve("typo.glb"));
    assertThat(cache.findModels(named)).containsExactly(named.get(0), named.get(2));
    assertThat(text(open(settings().exclude("*")), named.get(0))).isEqualTo("a.list");
  }

  @Test
  void aPackOfNothingBlamesTheGlobs() {
    assertThatThrownBy(() -> open(settings().include("typo")).pack(assets, temp.resolve("pack")))
        .isInstanceOf(PackException.class)
        .hasMessageEndingWith("given the includes and excludes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{a,b", "[a", "", "/"})
  void aMalformedGlobIsNamed(String glob) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> open(settings().include(glob)))
        .withMessageContaining('"' + glob + '"');
  }
}
