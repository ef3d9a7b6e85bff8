package dev.meshcache.loader.internal.export;

import dev.meshcache.Animation;
import dev.meshcache.Animation.Channel;
import dev.meshcache.Animation.Keyframes;
import dev.meshcache.Attribute;
import dev.meshcache.Model;
import dev.meshcache.Skin;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes skins and animations. */
final class MotionJson {
  private final JsonOut out;
  private final BinaryChunk binary;

  MotionJson(JsonOut out, BinaryChunk binary) {
    this.out = out;
    this.binary = binary;
  }

  void write(Model model) throws IOException {
    out.objects("skins", model.skins(), this::skin);
    List<Animation> playable = new ArrayList<>();
    for (Animation animation : model.animations()) {
      if (animation.channels().stream()
          .anyMatch(channel -> isWritable(animation.samplers().get(channel.sampler())))) {
        playable.add(animation);
      } else {
        out.changed("animations without keyframes are left out");
      }
    }
    out.objects("animations", playable, this::animation);
  }

  private void skin(Skin skin) throws IOException {
    out.integers("joints", skin.joints());
    out.integer("skeleton", skin.skeleton(), -1);
    Attribute matrices = skin.inverseBindMatrices();
    if (matrices != null && matrices.count() > 0) {
      out.integer("inverseBindMatrices", binary.accessor(Block.of(matrices, Block.Role.VALUES)));
    }
    out.metadata(skin.metadata());
  }

  private void animation(Animation animation) throws IOException {
    List<Keyframes> samplers = new ArrayList<>();
    int[] positions = new int[animation.samplers().size()];
    for (int i = 0; i < positions.length; i++) {
      Keyframes keys = animation.samplers().get(i);
      positions[i] = isWritable(keys) ? samplers.size() : -1;
      if (positions[i] >= 0) {
        samplers.add(keys);
      } else {
        out.changed("curves that are empty, or of a shape that glTF lacks, are left out");
      }
    }
    List<Channel> channels =
        animation.channels().stream().filter(channel -> positions[channel.sampler()] >= 0).toList();
    out.objects(
        "channels",
        channels,
        channel -> {
          out.integer("sampler", positions[channel.sampler()]);
          out.object("target", channel, this::target);
          out.metadata(channel.metadata());
        });
    out.objects("samplers", samplers, this::sampler);
    out.metadata(animation.metadata());
  }

  private void target(Channel channel) throws IOException {
    out.integer("node", channel.node(), -1);
    out.text("path", channel.path());
    out.metadata(channel.targetMetadata());
  }

  private void sampler(Keyframes keys) throws IOException {
    out.integer("input", binary.accessor(Block.of(keys.input(), Block.Role.TIMES)));
    out.integer("output", binary.accessor(Block.of(keys.output(), Block.Role.VALUES)));
    if (keys.interpolation() != Animation.Interpolation.LINEAR) {
      out.text("interpolation", keys.interpolation().name());
    }
    out.metadata(keys.metadata());
  }

  private static boolean isWritable(Keyframes keys) {
    return Stream.of(keys.input(), keys.output())
        .allMatch(curve -> curve.count() > 0 && Block.shape(curve.components()) != null);
  }
}
