package dev.meshcache.loader.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.meshcache.ModelData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The right poses of the files in one folder: its {@code poses.json}. */
public final class ExpectedPoses {
  private static final double BOUND_SHARE = 0.02;
  private static final double AREA_SHARE = 0.03;

  /** What rounding may leave of a size that should be nothing. */
  private static final double NOTHING = 1e-9;

  private final JsonNode answers;

  private ExpectedPoses(JsonNode answers) {
    this.answers = answers;
  }

  public static ExpectedPoses read(Path folder) {
    try {
      return new ExpectedPoses(new ObjectMapper().readTree(folder.resolve("poses.json").toFile()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the names of the files that have an answer. */
  public List<String> files() {
    List<String> files = new ArrayList<>();
    answers.fieldNames().forEachRemaining(files::add);
    return files;
  }

  /**
   * Returns a line for each way in which a model differs from its file's answer: none if it
   * matches. Of the times at which its clip may begin, the one that fits best is taken.
   */
  public List<String> differences(String file, ModelData model) {
    JsonNode answer = answers.required(file);
    List<String> found = compare("at rest", ReferencePose.atRest(model), answer.required("rest"));
    List<String> best = null;
    for (JsonNode start : answer.path("starts")) {
      List<String> moving = new ArrayList<>();
      for (JsonNode pose : answer.required("poses")) {
        double time = pose.required("time").asDouble();
        String when = "at " + time + " s of a clip from " + start + " s";
        moving.addAll(compare(when, ReferencePose.at(model, time - start.asDouble()), pose));
      }
      best = best == null || moving.size() < best.size() ? moving : best;
    }
    found.addAll(best == null ? List.of() : best);
    return found;
  }

  private static List<String> compare(String when, ReferencePose pose, JsonNode answer) {
    List<String> found = new ArrayList<>();
    if (answer.has("triangles") && answer.get("triangles").asInt() != pose.triangles()) {
      found.add(when + ": " + pose.triangles() + " triangles, not " + answer.get("triangles"));
    }
    double area = answer.required("area").asDouble();
    if (!(Math.abs(pose.area() - area) <= AREA_SHARE * area + NOTHING)) {
      found.add(String.format(Locale.ROOT, "%s: an area of %.5g, not %s", when, pose.area(), area));
    }
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
      double side = answer.get("max").get(axis).asDouble() - answer.get("min").get(axis).asDouble();
      longest = Math.max(longest, side);
    }
    for (String bound : List.of("min", "max")) {
      double[] actual = bound.equals("min") ? pose.min() : pose.max();
      boolean near = true;
      for (int axis = 0; axis < 3; axis++) {
        double off = Math.abs(actual[axis] - answer.get(bound).get(axis).asDouble());
        near &= off <= BOUND_SHARE * longest + NOTHING;
      }
      if (!near) {
        String text = String.format(Locale.ROOT, "%.5g,%.5g,%.5g", actual[0], actual[1], actual[2]);
        found.add(when + ": " + bound + " is [" + text + "], not " + answer.get(bound));
      }
    }
    return found;
  }
}
