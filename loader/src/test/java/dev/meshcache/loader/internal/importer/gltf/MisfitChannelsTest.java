package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MisfitChannelsTest {
  /** Node 0 has two morph targets and node 1 has none. The second channel is sound. */
  private static MemorySource twoKeys(int node, String path, String type, int values) {
    String fields =
        """
        'nodes':[{'mesh':0},{}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':1},'targets':[{'POSITION':1},{'POSITION':1}]}]}],
        'accessors':[{'componentType':5126,'count':2,'type':'SCALAR'},
                     {'componentType':5126,'count':2,'type':'VEC3'},
                     {'componentType':5126,'count':COUNT,'type':'TYPE'}],
        'animations':[{'samplers':[{'input':0,'output':2},{'input':0,'output':1}],
                       'channels':[{'sampler':0,'target':{'node':NODE,'path':'PATH'}},
                                   {'sampler':1,'target':{'node':1,'path':'translation'}}]}]""";
    return Gltf.text(
        fields
            .replace("COUNT", "" + values)
            .replace("TYPE", type)
            .replace("NODE", "" + node)
            .replace("PATH", path));
  }

  @ParameterizedTest
  @CsvSource({
    "0, scale, VEC3, 6, 2",
    "0, rotation, VEC4, 0, 2",
    "0, weights, SCALAR, 2, 4",
    "0, weights, SCALAR, 6, 4",
    "1, weights, SCALAR, 3, 0"
  })
  void aMiscountedChannelIsLeftOut(int node, String path, String type, int values, int needed) {
    MemorySource source = twoKeys(node, path, type, values);

    assertThat(source.load().animations().get(0).channels())
        .extracting(Animation.Channel::path)
        .containsExactly("translation");
    assertThat(source.warnings)
        .filteredOn(warning -> warning.startsWith("animation"))
        .singleElement()
        .asString()
        .startsWith("animation 0: channel 0 has " + values + " values where " + needed + " are");
  }

  @Test
  void weightsThatHaveNothingToDriveAreKept() {
    assertThat(twoKeys(1, "weights", "SCALAR", 4).load().animations().get(0).channels()).hasSize(2);
  }

  @Test
  void aTransformThatLacksValuesIsRefused() {
    assertThatThrownBy(twoKeys(0, "scale", "VEC3", 1)::load)
        .hasMessageContaining("animation 0: channel 0 (scale): sampler 0 has 1 values, but 2");
  }
}
