package dev.meshcache.benchmarks.rig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * The sides of a comparison, which take turns so that a change in the machine's speed meets them
 * alike. An iteration is one round, and each side's mean time in it is the gauge of its name.
 */
public final class Turns {
  /** Stands between the names of sides in a parameter, where JMH would split at a comma. */
  public static final String SEPARATOR = "+";

  private final Map<String, Side> sides = new HashMap<>();
  private final List<String> order;
  private final Random random = new Random(1);

  /** One contender's work. */
  public interface Side {
    /** Does it once, and returns the nanoseconds that one operation of it took. */
    double nanos() throws Exception;
  }

  /** Prepares the side of a name. */
  public interface Factory {
    Side of(String name) throws Exception;
  }

  public Turns(String names, Factory factory) throws Exception {
    order = new ArrayList<>(List.of(names.split("\\" + SEPARATOR, -1)));
    for (String name : order) {
      sides.put(name, factory.of(name));
    }
  }

  /** Returns what stands before the slash in a name such as {@code lmdb/64}. */
  public static String contender(String side) {
    return side.substring(0, side.indexOf('/'));
  }

  /** Returns what stands after the slash. */
  public static int size(String side) {
    return Integer.parseInt(side.substring(side.indexOf('/') + 1));
  }

  /**
   * Repeats each side for the iteration's time, and at least once, in a new order. A turn that has
   * a time begins with a run that does not count, since it finds the caches as another side left
   * them.
   */
  public void round(IterationParams iteration) throws Exception {
    Collections.shuffle(order, random);
    boolean warmup = iteration.getType() == IterationType.WARMUP;
    for (String name : order) {
      Side side = requireNonNull(sides.get(name));
      // Assimp's work is all native, so there is nothing for the JVM to compile.
      boolean once = warmup && name.startsWith("assimp");
      long turn = once ? 0 : iteration.getTime().convertTo(TimeUnit.NANOSECONDS);
      if (turn > 0 && !warmup) {
        side.nanos();
      }
      long start = System.nanoTime();
      double sum = 0;
      int count = 0;
      do {
        sum += side.nanos();
        count++;
      } while (System.nanoTime() - start < turn);
      Gauges.nanos(name, sum / count);
    }
  }
}
