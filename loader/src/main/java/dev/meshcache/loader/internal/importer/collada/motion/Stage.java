package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;

/**
 * A run of a node's steps that becomes one node of the model. An animated node has several where it
 * turns after it stretches, because a glTF node can only do the reverse.
 */
public final class Stage {
  final List<Step> steps = new ArrayList<>();

  private final Matrix4d matrix = new Matrix4d();
  private boolean animated;

  private Stage() {}

  /** Returns a node's stages, outermost first: one at least. */
  static List<Stage> of(Document document, Element node, Set<Element> driven) {
    List<Element> elements = new ArrayList<>(node.children());
    elements.removeIf(element -> Step.size(element) == 0);
    boolean moves = elements.stream().anyMatch(driven::contains);
    Stage stage = new Stage();
    List<Stage> stages = new ArrayList<>(List.of(stage));
    boolean stretched = false;
    boolean closed = false;
    for (Element element : elements) {
      Step step = new Step(document, element);
      boolean animated = driven.contains(element);
      if (moves) {
        boolean alone = !animated && step.shears();
        if (!stage.steps.isEmpty() && (closed || alone || (stretched && step.turns(animated)))) {
          stage = new Stage();
          stages.add(stage);
          stretched = false;
        }
        closed = alone;
        stretched |= step.stretches(animated);
      }
      stage.steps.add(step);
      stage.animated |= animated;
      stage.matrix.mul(step.matrix(step.rest));
    }
    return stages;
  }

  public Matrix4dc matrix() {
    return matrix;
  }

  public boolean isAnimated() {
    return animated;
  }
}
