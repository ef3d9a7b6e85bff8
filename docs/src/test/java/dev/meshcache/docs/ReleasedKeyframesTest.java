package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.query.Pose;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.ModelDigest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The golden stores' random models have keyframes that today's builder refuses. */
class ReleasedKeyframesTest {
  @TempDir Path copy;

  @Test
  void theyCanBeStoredAgainButAreNotPlayed() throws IOException {
    Folders.copy(Corpus.home().resolve("docs/golden/v4/store"), copy);
    int misfits = 0;
    try (ModelStore store = ModelStore.openReadOnly(copy)) {
      for (String key : store.keys()) {
        Model model = store.require(key);
        ModelData again = model.toData().toBuilder().build();
        assertThat(ModelDigest.of(again.toModel())).isEqualTo(ModelDigest.of(model));
        for (int clip = 0; clip < model.animations().size(); clip++) {
          Animation animation = model.animations().get(clip);
          for (Animation.Channel channel : animation.channels()) {
            if (channel.node() >= 0
                && channel.path().equals("rotation")
                && animation.samplers().get(channel.sampler()).input().components() > 1) {
              misfits++;
              Animation made =
                  new Animation(animation.metadata(), List.of(channel), animation.samplers());
              assertThatThrownBy(again.toBuilder().animations(List.of(made))::build)
                  .hasMessageContaining("has times of");
              assertStaysAtRest(model, clip, channel.node());
            }
          }
        }
      }
    }
    assertThat(misfits).isPositive();
  }

  private static void assertStaysAtRest(Model model, int clip, int node) {
    Pose pose = new Pose(model);
    float[] rest = new float[10];
    float[] sampled = new float[10];
    pose.localTrs(node, rest, 0);
    pose.sample(clip, 1);
    pose.localTrs(node, sampled, 0);
    assertThat(sampled).isEqualTo(rest);
  }
}
