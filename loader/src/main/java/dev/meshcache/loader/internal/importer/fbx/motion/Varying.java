package dev.meshcache.loader.internal.importer.fbx.motion;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;

/**
 * A value over time, with the curves that it comes from. One that cannot change is worked out once.
 * Nobody may change the values that it gives.
 */
public final class Varying<T> {
  /** Only a scale that is handed down by node after node gets deep, and evaluation recurses. */
  private static final int MAX_DEPTH = 500;

  private final DoubleFunction<T> function;
  private final List<Curve> curves;
  private final boolean keyed;
  private final int depth;
  private final double cost;

  private Varying(
      DoubleFunction<T> function, List<Curve> curves, boolean keyed, int depth, double cost) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException(
          "hands an animated scale down through more than " + MAX_DEPTH + " nodes");
    }
    this.function = curves.isEmpty() ? always(function.apply(0)) : function;
    this.curves = curves;
    this.keyed = keyed;
    this.depth = curves.isEmpty() ? 0 : depth;
    this.cost = curves.isEmpty() ? 1 : cost;
  }

  public static <T> Varying<T> fixed(T value) {
    return new Varying<>(always(value), List.of(), false, 0, 1);
  }

  static <T> Varying<T> of(List<Curve> curves, int layers, DoubleFunction<T> function) {
    List<Curve> changing = new ArrayList<>(new LinkedHashSet<>(curves));
    changing.removeIf(Curve::isConstant);
    return new Varying<>(function, changing, !curves.isEmpty(), 1, (double) layers + curves.size());
  }

  /** Returns a function that reads nothing but these inputs. */
  public static <T> Varying<T> from(List<? extends Varying<?>> inputs, DoubleFunction<T> function) {
    Set<Curve> curves = new LinkedHashSet<>();
    boolean keyed = false;
    int depth = 0;
    double cost = 1;
    for (Varying<?> input : inputs) {
      curves.addAll(input.curves);
      cost += input.cost;
      keyed |= input.keyed;
      depth = Math.max(depth, input.depth);
    }
    return new Varying<>(function, List.copyOf(curves), keyed, depth + 1, cost);
  }

  public T at(double seconds) {
    return function.apply(seconds);
  }

  /** Returns the curves that make it change. */
  List<Curve> curves() {
    return curves;
  }

  /** Returns about how much work one value takes. */
  public double cost() {
    return cost;
  }

  /** Gives the keys of one curve after another. Some may lie outside the take. */
  public void forEachKey(FbxDocument document, Take take, KeyVisitor visitor) {
    for (Curve curve : curves) {
      // A short curve may repeat without end through a long take.
      double keys = curve.countKeys(take.start(), take.stop());
      LimitChecks.count(document.source(), (long) keys, "keys in one curve");
      document.budget().spend(Double.BYTES * keys);
      curve.forEachKey(take.start(), take.stop(), visitor);
    }
  }

  /** Gives the values at the ends of a take, at its keys, and halfway between a curve's keys. */
  public void probe(FbxDocument document, Take take, Consumer<T> values) {
    values.accept(at(take.start()));
    values.accept(at(take.stop()));
    double[] before = {take.start()};
    forEachKey(
        document,
        take,
        (time, mayJump) -> {
          if (time > take.start() && time < take.stop()) {
            document.budget().spend(Double.BYTES * cost);
            values.accept(at((before[0] + time) / 2));
            values.accept(at(time));
            before[0] = time;
          }
        });
  }

  public boolean isConstant() {
    return curves.isEmpty();
  }

  /** Returns whether it has keys, even if they are all alike. */
  public boolean isKeyed() {
    return keyed;
  }

  public <R> Varying<R> map(Function<T, R> change) {
    return from(List.of(this), time -> change.apply(at(time)));
  }

  public <U, R> Varying<R> with(Varying<U> other, BiFunction<T, U, R> join) {
    return from(List.of(this, other), time -> join.apply(at(time), other.at(time)));
  }

  private static <T> DoubleFunction<T> always(T value) {
    return time -> value;
  }
}
