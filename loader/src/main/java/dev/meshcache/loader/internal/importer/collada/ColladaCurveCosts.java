package dev.meshcache.loader.internal.importer.collada;

import static dev.meshcache.loader.internal.importer.collada.ColladaCosts.number;
import static dev.meshcache.loader.internal.importer.collada.ColladaCosts.target;

import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * What Assimp makes of a Collada file's animations. It copies a curve for each channel and each
 * clip, and adds keys to a wide turn.
 */
final class ColladaCurveCosts {
  private static final int CHANNEL = 256;
  private static final double DEGREES_PER_KEY = 90;

  private record Channel(String sampler, boolean turns) {}

  /** The channels of an animation, with those of the animations in it. */
  private record Span(String id, int from, int to) {}

  private final ParserBudget budget;
  private final Map<String, Double> lengths = new HashMap<>();
  private final Map<String, ByteBuffer> arrays = new HashMap<>();
  private final Map<String, String> times = new HashMap<>();
  private final Map<String, String> values = new HashMap<>();
  private final List<Channel> channels = new ArrayList<>();
  private final Deque<Span> open = new ArrayDeque<>();
  private final Map<String, Span> animations = new HashMap<>();
  private final List<String> inClips = new ArrayList<>();
  private String source = "";
  private String sampler = "";

  ColladaCurveCosts(ParserBudget budget) {
    this.budget = budget;
  }

  void open(XmlTags tags, Map<String, String> attributes) {
    String id = attributes.getOrDefault("id", "");
    switch (tags.name()) {
      case "animation" -> open.push(new Span(id, channels.size(), channels.size()));
      case "instance_animation" -> inClips.add(target(attributes, "url"));
      case "source" -> source = id;
      case "sampler" -> sampler = id;
      case "accessor" -> lengths.merge(source, number(attributes, "count"), Math::max);
      case "float_array" -> arrays.put(source, tags.text());
      case "input" -> {
        String semantic = attributes.getOrDefault("semantic", "");
        if (semantic.equals("INPUT") || semantic.equals("OUTPUT")) {
          (semantic.equals("INPUT") ? times : values).put(sampler, target(attributes, "source"));
        }
      }
      case "channel" ->
          channels.add(
              new Channel(
                  target(attributes, "source"), target(attributes, "target").endsWith(".ANGLE")));
      default -> {}
    }
  }

  void close(XmlTags tags) {
    Span span = tags.name().equals("animation") ? open.poll() : null;
    if (span != null) {
      animations.put(span.id(), new Span(span.id(), span.from(), channels.size()));
    }
  }

  /** Spends what depends on references, which may point ahead. */
  void finish() {
    double[] before = new double[channels.size() + 1];
    for (int i = 0; i < channels.size(); i++) {
      Channel channel = channels.get(i);
      String input = times.getOrDefault(channel.sampler(), "");
      double keys = lengths.getOrDefault(input, 0.0);
      double added =
          channel.turns()
              ? addedKeys(numbers(input), numbers(values.getOrDefault(channel.sampler(), "")))
              : 0;
      double bytes = CHANNEL + (keys / 2 + added) * ParserBudget.KEYFRAME;
      budget.spend(bytes);
      before[i + 1] = before[i] + bytes;
    }
    double ofClips = 0;
    for (String id : inClips) {
      Span span = animations.get(id);
      ofClips += span == null ? 0 : before[span.to()] - before[span.from()];
    }
    budget.spend(Math.max(0, ofClips - before[channels.size()]));
  }

  private static double addedKeys(double[] seconds, double[] degrees) {
    double added = 0;
    for (int i = 1; i < Math.min(seconds.length, degrees.length); i++) {
      double keys = Math.floor(Math.abs(degrees[i] - degrees[i - 1]) / DEGREES_PER_KEY);
      float from = (float) seconds[i - 1];
      float to = (float) seconds[i];
      if (keys >= 2 && to > from) {
        // Assimp counts time in floats, and adds keys for ever if a step is lost in rounding.
        boolean stalls = (to - from) / keys < Math.ulp(Math.max(-from, to)) / 2;
        added += stalls ? Double.POSITIVE_INFINITY : keys;
      }
    }
    return added;
  }

  private double[] numbers(String id) {
    ByteBuffer text = arrays.getOrDefault(id, ByteBuffer.allocate(0));
    // This bounds the time too, however many channels share the array.
    budget.spend(text.limit());
    DoubleStream.Builder numbers = DoubleStream.builder();
    for (LineReader lines = new LineReader(text, false); lines.next(); ) {
      for (int word = 0; word < lines.words(); word++) {
        numbers.add(decimal(lines, word));
      }
    }
    return numbers.build().toArray();
  }

  private static double decimal(LineReader lines, int word) {
    try {
      return lines.decimal(word);
    } catch (IllegalArgumentException leftToAssimp) {
      return Double.NaN;
    }
  }
}
