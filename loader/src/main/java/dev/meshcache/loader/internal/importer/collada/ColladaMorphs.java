package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.loader.internal.importer.prepared.DeclaredTarget;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the morph controllers out of a Collada file, because Assimp fails on every one. Their
 * targets are shown by a hidden node instead, from which the converter takes them, and the curves
 * of their weights are read here.
 */
final class ColladaMorphs {

  private static final Pattern WEIGHTS = Pattern.compile("(?:.*/)?([^/(]+)(?:\\((\\d{1,9})\\))?");

  private final ByteBuffer text;

  /** For each morph controller, the reference to its base geometry. */
  private final Map<String, String> bases = new HashMap<>();

  /** The numbers or names of each source, as text, by the reference to it. */
  private final Map<String, ByteBuffer> arrays = new HashMap<>();

  /** The source of each semantic, by the reference to a sampler or a controller. */
  private final Map<String, Map<String, String>> inputs = new HashMap<>();

  /** The targets that each source of weights belongs to. */
  private final Map<String, List<DeclaredTarget>> weighted = new HashMap<>();

  private final Map<String, List<DeclaredTarget>> targetsOfGeometry = new LinkedHashMap<>();

  ColladaMorphs(ByteBuffer text) {
    this.text = text;
    readControllers();
  }

  /** Returns the morph targets by the ID of their base geometry. */
  Map<String, List<DeclaredTarget>> targets() {
    return targetsOfGeometry;
  }

  private void readControllers() {
    Map<String, Map<String, String>> morphs = new LinkedHashMap<>();
    List<Map<String, String>> channels = new ArrayList<>();
    XmlTags tags = new XmlTags(text);
    String owner = "";
    String source = "";
    while (tags.next()) {
      if (!tags.opens()) {
        continue;
      }
      Map<String, String> attributes = tags.attributes();
      switch (tags.name()) {
        case "controller", "sampler", "geometry" -> owner = "#" + attributes.get("id");
        case "source" -> source = "#" + attributes.get("id");
        case "float_array", "IDREF_array", "Name_array" -> arrays.put(source, tags.text());
        case "input" ->
            inputs
                .computeIfAbsent(owner, id -> new HashMap<>())
                .put(attributes.get("semantic"), attributes.get("source"));
        case "morph" -> morphs.put(owner, attributes);
        case "channel" -> channels.add(attributes);
        default -> {}
      }
    }
    morphs.forEach(this::readMorph);
    channels.forEach(this::readChannel);
  }

  private void readMorph(String controller, Map<String, String> morph) {
    LineReader ids = words(controller, "MORPH_TARGET");
    LineReader weights = words(controller, "MORPH_WEIGHT");
    List<DeclaredTarget> targets = new ArrayList<>();
    for (int i = 0; i < ids.words(); i++) {
      float weight = i < weights.words() ? (float) weights.decimal(i) : 0;
      targets.add(
          new DeclaredTarget(
              ids.word(i), weight, "RELATIVE".equals(morph.get("method")), new TreeMap<>()));
    }
    String base = morph.getOrDefault("source", "");
    bases.put(controller, base);
    weighted.put(sourceOf(controller, "MORPH_WEIGHT"), targets);
    targetsOfGeometry.putIfAbsent(base.replaceFirst("^#", ""), targets);
  }

  /** Reads a channel that drives one weight, as {@code weights(2)} does, or all of them. */
  private void readChannel(Map<String, String> channel) {
    Matcher address = WEIGHTS.matcher(channel.getOrDefault("target", ""));
    List<DeclaredTarget> targets = address.matches() ? weighted.get("#" + address.group(1)) : null;
    if (targets == null) {
      return;
    }
    if (address.group(2) != null) {
      targets = targets.stream().skip(Integer.parseInt(address.group(2))).limit(1).toList();
    }
    LineReader times = words(channel.getOrDefault("source", ""), "INPUT");
    LineReader values = words(channel.getOrDefault("source", ""), "OUTPUT");
    for (int i = 0; i < values.words() && i < (long) times.words() * targets.size(); i++) {
      float weight = (float) values.decimal(i);
      targets.get(i % targets.size()).keys().put(times.decimal(i / targets.size()), weight);
    }
  }

  /** Returns the file without its morph controllers, and with the hidden node. */
  ByteBuffer rewrite() {
    GrowingBuffer out = new GrowingBuffer(text.limit());
    XmlTags tags = new XmlTags(text);
    int copied = 0;
    boolean dropping = false;
    while (tags.next()) {
      Map<String, String> attributes = tags.attributes();
      dropping |= tags.name().equals("controller") && bases.containsKey("#" + attributes.get("id"));
      String link = tags.name().equals("skin") ? "source" : "url";
      String base = bases.get(attributes.get(link));
      if (dropping) {
        dropping = !(tags.name().equals("controller") && tags.closes());
      } else if (base != null) {
        attributes.put(link, base);
        out.text(XmlTags.write(tags.name(), attributes, tags.closes()));
      } else {
        if (!tags.opens() && tags.name().equals("visual_scene")) {
          writeHiddenNode(out);
        }
        out.put(text.slice(copied, tags.end() - copied));
      }
      copied = tags.end();
    }
    return out.bytes();
  }

  private void writeHiddenNode(GrowingBuffer out) {
    out.text("<node id=\"" + DeclaredTarget.HIDDEN_NODE + "\">");
    targetsOfGeometry.values().stream()
        .flatMap(List::stream)
        .map(target -> XmlTags.write("instance_geometry", Map.of("url", "#" + target.mesh()), true))
        .distinct()
        .forEach(out::text);
    out.text("</node>");
  }

  private String sourceOf(String owner, String semantic) {
    return String.valueOf(inputs.getOrDefault(owner, Map.of()).get(semantic));
  }

  private LineReader words(String owner, String semantic) {
    ByteBuffer array = arrays.get(sourceOf(owner, semantic));
    String line = array == null ? "" : Encodings.name(array).replaceAll("\\s+", " ");
    LineReader words = new LineReader(StandardCharsets.UTF_8.encode(line), false);
    words.next();
    return words;
  }
}
