package dev.meshcache.loader.internal.importer.collada;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.loader.testing.ReferencePose;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small Collada files, whose geometry {@code g} is a triangle at (0,0), (1,0) and (0,1). */
final class Dae {
  static final String SHOWN = "<instance_geometry url='#g'/>";
  static final String TRIANGLE =
      geometry("g", "0 0 0 1 0 0 0 1 0", primitive("triangles", "<p>0 1 2</p>"));

  private Dae() {}

  /** Returns a file. The libraries are in front of the scene, and have the first say. */
  static String file(String libraries, String nodes) {
    return "<COLLADA version='1.4.1'>%s%s<library_visual_scenes><visual_scene id='scene'>%s"
            .formatted(libraries, TRIANGLE, nodes)
        + "</visual_scene></library_visual_scenes>"
        + "<scene><instance_visual_scene url='#scene'/></scene></COLLADA>";
  }

  /** Returns the node {@code n}, which shows the triangle. */
  static String node(String transform) {
    return "<node id='n'>" + transform + SHOWN + "</node>";
  }

  static String geometry(String id, String positions, String primitives) {
    return ("<library_geometries><geometry id='%s'><mesh>%s<vertices id='v'>%s</vertices>%s"
            + "</mesh></geometry></library_geometries>")
        .formatted(id, source("xyz", 3, positions), input("POSITION", "xyz"), primitives);
  }

  static String primitive(String tag, String content) {
    return "<%s material='slot' count='1'>%s%s</%1$s>"
        .formatted(tag, input("VERTEX", "v"), content);
  }

  static String input(String semantic, String source) {
    return "<input semantic='%s' source='#%s'/>".formatted(semantic, source);
  }

  /** Returns a source of numbers, or of names if the text starts with a letter. */
  static String source(String id, int stride, String text) {
    int count = text.split(" ").length;
    boolean names = Character.isLetter(text.charAt(0));
    return """
        <source id='%1$s'><%2$s id='%1$s-array' count='%3$d'>%4$s</%2$s><technique_common>
        <accessor source='#%1$s-array' count='%5$d' stride='%6$d'>%7$s</accessor>
        </technique_common></source>
        """
        .formatted(
            id,
            names ? "Name_array" : "float_array",
            count,
            text,
            count / stride,
            stride,
            IntStream.range(0, stride)
                .mapToObj(i -> "<param name='" + "XYZW".charAt(i % 4) + "' type='float'/>")
                .collect(Collectors.joining()));
  }

  /** Returns an animation. After the values may come an interpolation, and in and out tangents. */
  static String animation(String id, String target, String times, String... lists) {
    List<String> semantics = List.of("OUTPUT", "INTERPOLATION", "IN_TANGENT", "OUT_TANGENT");
    int keys = times.split(" ").length;
    StringBuilder sources = new StringBuilder(source(id + "-times", 1, times));
    StringBuilder inputs = new StringBuilder(input("INPUT", id + "-times"));
    for (int i = 0; i < lists.length; i++) {
      String list = i == 1 && !lists[i].contains(" ") ? (lists[i] + " ").repeat(keys) : lists[i];
      sources.append(source(id + i, list.split(" ").length / keys, list));
      inputs.append(input(semantics.get(i), id + i));
    }
    return ("<library_animations><animation id='%1$s'>%2$s<sampler id='%1$s-curve'>%3$s</sampler>"
            + "<channel source='#%1$s-curve' target='%4$s'/></animation></library_animations>")
        .formatted(id, sources, inputs, target);
  }

  static String clip(String name, double start, double end, String animation) {
    return ("<library_animation_clips><animation_clip name='%s' start='%s' end='%s'>"
            + "<instance_animation url='#%s'/></animation_clip></library_animation_clips>")
        .formatted(name, start, end, animation);
  }

  static double[] numbers(String text) {
    return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }

  /** Checks all corners of a pose, in their order. */
  static void assertCorners(ReferencePose pose, String expected) {
    assertThat(
            pose.corners().stream()
                .flatMapToDouble(c -> Arrays.stream(new double[] {c.x, c.y, c.z}))
                .toArray())
        .containsExactly(numbers(expected), within(0.005));
  }
}
