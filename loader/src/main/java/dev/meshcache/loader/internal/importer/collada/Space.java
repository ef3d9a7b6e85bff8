package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.motion.Matrices;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import org.joml.Matrix4d;

/** The unit and the up axis that an {@code <asset>} declares for all that is beside it. */
record Space(double metres, String up) {
  static final Space GLTF = new Space(1, "Y_UP");

  /** Returns the space of an element anywhere in the file. */
  static Space of(Document document, Element element) {
    Deque<Element> path = new ArrayDeque<>();
    for (Element each = element; each.exists(); each = each.parent()) {
      document.budget.spend(Long.BYTES);
      path.push(each);
    }
    Space space = GLTF;
    for (Element each : path) {
      space = space.within(document, each);
    }
    return space;
  }

  /** Returns the space inside an element that lies in this one. */
  Space within(Document document, Element element) {
    Element asset = document.asset(element);
    if (!asset.exists()) {
      return this;
    }
    document.visit(asset);
    double unit = document.number(asset.child("unit"), "meter", metres);
    String axis = document.text(asset.child("up_axis")).toUpperCase(Locale.ROOT);
    return new Space(unit > 0 ? unit : metres, axis.isEmpty() ? up : axis);
  }

  /** Returns the matrix that brings this space's coordinates into another. */
  Matrix4d into(Space outer) {
    return outer.turn().transpose().mul(turn()).scale(metres / outer.metres);
  }

  private Matrix4d turn() {
    return switch (up) {
      case "X_UP" -> Matrices.ofRows(new double[] {0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0});
      case "Z_UP" -> Matrices.ofRows(new double[] {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0});
      default -> new Matrix4d();
    };
  }
}
