package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import dev.meshcache.Model;
import dev.meshcache.Node;
import dev.meshcache.Skin;
import dev.meshcache.loader.internal.importer.ModelFolder;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedNodesTest {
  /** A chain in which each node has the next as two of its children. */
  private static MemorySource doubling(int levels, String last) {
    String chain = Gltf.repeat(levels, i -> "{'children':[" + (i + 1) + "," + (i + 1) + "]}");
    return Gltf.text("'nodes':[" + chain + "," + last + "]");
  }

  @Test
  void eachParentShowsACopy() {
    MemorySource source =
        Gltf.text(
            """
            'nodes':[{'children':[2]},{'translation':[5,0,0],'children':[2]},
                     {'children':[3]},{'name':'leaf','translation':[1,0,0]}]""");

    Model model = source.load();

    assertThat(model.nodes())
        .filteredOn(node -> node.name().equals("leaf"))
        .extracting(node -> ModelFolder.world(node).m30())
        .containsExactly(1f, 6f);
    assertThat(source.warnings).singleElement().asString().startsWith("node 2 has more than one");
  }

  @Test
  void aCopiedCharacterIsAnimatedAndFollowsItsOwnJoints() {
    String fields =
        """
        'nodes':[{'children':[1,1]},{'children':[2,2]},{'children':[3,4]},{},{'mesh':0,'skin':0}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}],'skins':[{'joints':[3]}],
        'accessors':[{'componentType':5126,'count':1,'type':'SCALAR'},
                     {'componentType':5126,'count':1,'type':'VEC3'}],
        'animations':[{'samplers':[{'input':0,'output':1}],
                       'channels':[{'sampler':0,'target':{'node':3,'path':'scale'}}]}]""";

    Model model = Gltf.text(fields).load();

    List<Node> bodies = model.nodes().stream().filter(node -> node.mesh() != null).toList();
    assertThat(bodies)
        .hasSize(4)
        .allSatisfy(body -> assertThat(body.skin().joints()).containsExactly(body.index() - 1));
    assertThat(model.animations().get(0).channels())
        .extracting(Animation.Channel::node)
        .containsExactlyInAnyOrderElementsOf(
            model.skins().stream().map(Skin::joints).flatMap(List::stream).toList());
  }

  @Test
  void copiesStayWithinTheLimits() {
    assertThat(doubling(10, "{}").load().nodes()).hasSize(2047);
    assertThatThrownBy(doubling(80, "{}")::load).hasMessageContaining("maxObjects");

    MemorySource wordy = doubling(10, "{'extras':'" + "x".repeat(2000) + "'}");
    wordy.limits = wordy.limits.withMaxDecodedBytes(1 << 20);
    assertThatThrownBy(wordy::load).hasMessageContaining("maxDecodedBytes");
  }

  @Test
  void aCycleIsStillRefused() {
    assertThatThrownBy(doubling(3, "{'children':[1]}")::load).hasMessageContaining("cycle");
  }
}
