package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MisfitChannelsTest {
  private static MemorySource twoKeys(int node, String path, String type, int values) {
    return file("'count':2,'type':'SCALAR'", "LINEAR", node, path, type, values);
  }

  /** Node 0 has two morph targets and node 1 has none. The second channel is sound. */
  private static MemorySource file(
      String times, String kind, int node, String path, String type, int values) {
    String fields =
        """
        'nodes':[{'mesh':0},{}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':1},'targets':[{'POSITION':1},{'POSITION':1}]}]}],
        'accessors':[{'componentType':5126,'count':2,'type':'SCALAR'},
                     {'componentType':5126,'count':2,'type':'VEC3'},
                     {'componentType':5126,'count':COUNT,'type':'TYPE'},
                     {'componentType':5126,TIMES}],
        'animations':[{'samplers':[{'input':3,'output':2,'interpolation':'KIND'},{'input':0,'output':1}],
                       'channels':[{'sampler':0,'target':{'node':NODE,'path':'PATH'}},
                                   {'sampler':1,'target':{'node':1,'path':'translation'}}]}]""";
    return Gltf.text(
        fields
            .replace("TIMES", times)
            .replace("KIND", kind)
            .replace("COUNT", "" + values)
            .replace("TYPE", type)
            .replace("NODE", "" + node)
            .replace("PATH", path));
  }

  private static List<String> warnings(MemorySource source) {
    return source.warnings.stream().filter(warning -> warning.startsWith("animation")).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0  | scale    | VEC3   | 1 | 1 values where 2 are needed
          0  | rotation | VEC4   | 0 | 0 values where 2 are needed
          0  | rotation | VEC3   | 2 | values of 3 components, not 4
          0  | weights  | SCALAR | 2 | 2 values where 4 are needed
          0  | weights  | VEC3   | 2 | 6 values where 4 are needed
          1  | weights  | SCALAR | 3 | 3 values where a multiple of 2 is needed
          -1 | pointer  | VEC2   | 3 | 3 values where a multiple of 2 is needed
          """)
  void aMisfitIsLeftOut(int node, String path, String type, int values, String problem) {
    MemorySource source = twoKeys(node, path, type, values);

    assertThat(source.load().animations().get(0).channels())
        .extracting(Animation.Channel::path)
        .containsExactly("translation");
    assertThat(warnings(source))
        .containsExactly(
            "animation 0: channel 0 has " + problem + ", so such channels were left out: 1 in all");
  }

  @ParameterizedTest
  @CsvSource({"scale, VEC3, 6, 2", "rotation, VEC4, 3, 2", "weights, SCALAR, 5, 4"})
  void surplusValuesAreTrimmed(String path, String type, int values, int needed) {
    MemorySource source = twoKeys(0, path, type, values);

    Animation animation = source.load().animations().get(0);

    assertThat(animation.channels()).extracting(Animation.Channel::sampler).containsExactly(0, 1);
    assertThat(animation.samplers().get(0).output().count()).isEqualTo(needed);
    assertThat(warnings(source))
        .singleElement()
        .asString()
        .endsWith(
            values
                + " values where "
                + needed
                + " are needed, so such channels were trimmed: 1 in all");
  }

  @Test
  void aSharedSamplerIsTrimmedOnlyForThoseThatNeedLess() {
    String fields =
        """
        'nodes':[{'mesh':0},{'mesh':1},{'mesh':0}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':2},'targets':[{'POSITION':2}]}]},
                  {'primitives':[{'attributes':{'POSITION':2},'targets':[{'POSITION':2},{'POSITION':2}]}]}],
        'bufferViews':[{'buffer':0,'byteLength':16}],
        'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},
                     {'bufferView':0,'componentType':5126,'count':4,'type':'SCALAR'},
                     {'componentType':5126,'count':3,'type':'VEC3'}],
        'animations':[{'samplers':[{'input':0,'output':1}],
                       'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}},
                                   {'sampler':0,'target':{'node':1,'path':'weights'}},
                                   {'sampler':0,'target':{'node':2,'path':'weights'}}]}]""";
    byte[] floats = Gltf.littleEndian(16).putFloat(1).putFloat(2).putFloat(3).putFloat(4).array();

    Animation animation = new MemorySource(Gltf.glb(fields, floats)).load().animations().get(0);

    assertThat(animation.channels())
        .extracting(Animation.Channel::sampler)
        .containsExactly(1, 0, 1);
    assertThat(Gltf.values(animation.samplers().get(0).output())).containsExactly(1, 2, 3, 4);
    assertThat(Gltf.values(animation.samplers().get(1).output())).containsExactly(1, 2);
  }

  @Test
  void weightsThatHaveNothingToDriveAreKept() {
    assertThat(twoKeys(1, "weights", "SCALAR", 4).load().animations().get(0).channels()).hasSize(2);
  }

  /** The importer and the validation each count, and must agree. */
  @Tag("slow")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "'count':0,'type':'SCALAR'",
        "'count':2,'type':'SCALAR'",
        "'count':2,'type':'VEC2'"
      })
  void noShapeOfChannelCostsTheFile(String times) {
    for (int node = -1; node <= 1; node++) {
      for (String path : List.of("scale", "rotation", "weights", "pointer")) {
        for (String type : List.of("SCALAR", "VEC3", "VEC4")) {
          for (int values : new int[] {0, 1, 2, 6, 13}) {
            for (String kind : List.of("LINEAR", "CUBICSPLINE")) {
              MemorySource source = file(times, kind, node, path, type, values);
              int kept = source.load().animations().get(0).channels().size();
              assertThat(warnings(source))
                  .filteredOn(warning -> warning.contains("left out"))
                  .hasSize(2 - kept);
            }
          }
        }
      }
    }
  }

  @Test
  void aChannelOfANodeThatIsNotThereIsStillAFault() {
    assertThatThrownBy(twoKeys(2, "scale", "VEC3", 1)::load)
        .hasMessageContaining("animation 0 refers to node 2");
  }
}
