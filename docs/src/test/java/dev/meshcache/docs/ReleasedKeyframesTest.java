package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Animation;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.Packs;
import dev.meshcache.loader.Glb;
import dev.meshcache.query.Pose;
import dev.meshcache.testing.Corpus;
import dev.meshcache.testing.Folders;
import dev.meshcache.testing.ModelDigest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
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
              Animation.Channel alike =
                  new Animation.Channel(
                      Metadata.NONE, channel.sampler(), channel.node(), "rotation", Metadata.NONE);
              Animation made = new Animation(Metadata.NONE, List.of(alike), animation.samplers());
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

  @Test
  @Tag("slow")
  void theyArePackedBundledAndExported(@TempDir Path out) throws IOException {
    Folders.copy(Corpus.home().resolve("docs/golden/v4/store"), copy);
    try (ModelStore store = ModelStore.openReadOnly(copy)) {
      Map<String, Model> models = new TreeMap<>();
      store.keys().forEach(key -> models.put(key, store.require(key)));
      models.values().removeIf(model -> model.animations().isEmpty());
      ByteArrayOutputStream bundle = new ByteArrayOutputStream();
      Bundles.write(models, Channels.newChannel(bundle));
      Map<String, Model> arrived = Bundles.read(ByteBuffer.wrap(bundle.toByteArray()));
      Packs.write(out.resolve("pack"), arrived);
      try (ModelStore pack = ModelStore.openReadOnly(out.resolve("pack"))) {
        assertThat(pack.keys()).isNotEmpty().hasSameElementsAs(models.keySet());
        for (String key : pack.keys()) {
          assertThat(ModelDigest.of(pack.require(key))).isEqualTo(ModelDigest.of(models.get(key)));
          Path file = out.resolve("exported.glb");
          Glb.write(pack.require(key), file);
          assertThat(file).isNotEmptyFile();
          Files.delete(file);
        }
      }
    }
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
