package dev.meshcache.query;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.tree.BoxWalk;
import dev.meshcache.internal.tree.Contact;
import dev.meshcache.internal.tree.RayWalk;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The triangle that a {@link Raycaster} found. A query that finds none leaves it as it was.
 *
 * <p>It is also a query's working memory, about 7 KB, so make one for each thread and use it again.
 * It serves any raycaster, and keeps no model alive.
 */
public final class Hit {
  private final Contact contact = new Contact();
  final RayWalk rays = new RayWalk(contact);
  final BoxWalk boxes = new BoxWalk(contact, new Visit());
  @Nullable Predicate<? super Hit> visitor;

  /** Makes a hit that has found nothing yet. */
  public Hit() {}

  /** Returns the distance from the ray's origin in world units, or 0 for a box. */
  public float distance() {
    return contact.distance;
  }

  /** Returns the position in {@link dev.meshcache.Model#nodes()} of the node with the mesh. */
  public int node() {
    return contact.node;
  }

  /** Returns which of the {@link dev.meshcache.Node#instances() node's instances} it is, or -1. */
  public int instance() {
    return contact.instance;
  }

  /** Returns the position in the {@link dev.meshcache.Mesh#primitives() mesh's primitives}. */
  public int primitive() {
    return contact.primitive;
  }

  /**
   * Returns the triangle's number in its primitive. As in glTF, the corners of triangle i are the
   * indices 3i, 3i + 1 and 3i + 2 of a list; i, i + 1 and i + 2 of a strip, with the last two
   * swapped if i is odd; and i + 1, i + 2 and 0 of a fan.
   */
  public int triangle() {
    return contact.triangle;
  }

  /** Returns the weight of the second corner, or 0 for a box. The first has 1 - u - v. */
  public float u() {
    return contact.u;
  }

  /** Returns the weight of the third corner, or 0 for a box. */
  public float v() {
    return contact.v;
  }

  /**
   * Returns x of the unit normal of the triangle's front in the world, whichever side was hit. If
   * the triangle has no area, the normal points back along the ray, and is zero for a box.
   */
  public float normalX() {
    return contact.normalX;
  }

  /** Returns y of the {@link #normalX normal}. */
  public float normalY() {
    return contact.normalY;
  }

  /** Returns z of the {@link #normalX normal}. */
  public float normalZ() {
    return contact.normalZ;
  }

  /** Writes 9 floats: the x, y and z of each corner in the world. */
  public void copyCornersTo(float[] target, int offset) {
    Objects.checkFromIndexSize(offset, contact.corners.length, target.length);
    for (int i = 0; i < contact.corners.length; i++) {
      target[offset + i] = (float) contact.corners[i];
    }
  }

  /** Not a lambda, which would cost a fresh JVM more than its first hit. */
  private final class Visit implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
      return requireNonNull(visitor).test(Hit.this);
    }
  }
}
