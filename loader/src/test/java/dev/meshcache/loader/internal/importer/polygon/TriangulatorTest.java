package dev.meshcache.loader.internal.importer.polygon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class TriangulatorTest {
  private static final int SEEDS = Integer.getInteger("polygon.seeds", 400);

  private final Triangulator triangulator = new Triangulator();

  @Test
  void aQuadIsSplitAlongItsShorterDiagonalUnlessThatLiesOutside() {
    assertThat(split(List.of(loop(0, 0, 3, -1, 6, 0, 3, 1)))).containsExactly(1, 2, 3, 1, 3, 0);
    assertThat(split(List.of(loop(0, 0, 1, -3, 2, 0, 1, 3)))).containsExactly(0, 1, 2, 0, 2, 3);
    assertThat(split(List.of(loop(0, 0, 9, -1, 8, 0, 9, 1)))).containsExactly(0, 1, 2, 0, 2, 3);
    assertThat(split(List.of(loop(0, 0, 1, 0, 2, 0, 1, 9)))).containsExactly(1, 2, 3, 1, 3, 0);
  }

  @Test
  void trianglesAndQuadsAllocateNothing() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    split(List.of(loop(0, 0, 1, 0, 1, 1, 0, 1)));
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 20_000; i++) {
      triangulator.clear();
      for (int corner = 0; corner < 3 + i % 2; corner++) {
        triangulator.add(corner, corner * corner, i);
      }
      triangulator.split();
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
  }

  @Test
  void starsAreCoveredExactlyInAnyPlane() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      assertCovered(seed, List.of(star(random, 4 + random.nextInt(80), 0, 0, 1)));
    }
  }

  @Test
  void mazesWithStraightAndRepeatedCornersAreCoveredExactly() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      List<Vector3d> maze = maze(random, 2 + random.nextInt(7), seed % 2 == 0);
      for (int repeats = seed % 5; repeats > 0; repeats--) {
        int at = random.nextInt(maze.size());
        maze.add(at, maze.get(at));
      }
      assertCovered(seed, List.of(maze));
    }
  }

  @Test
  void cornersOnAStraightEdgeGiveNoTriangleWithoutArea() {
    List<Vector3d> square = loop(0, 0, 1, 0, 2, 0, 3, 0, 3, 1, 3, 2, 3, 3, 0, 3, 0, 2, 0, 1);
    int[] corners = split(List.of(square));
    for (int i = 0; i < corners.length; i += 3) {
      assertThat(area(square, corners, i)).isPositive();
    }
  }

  @Test
  void holesOfEitherWindingStayOpen() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      int side = 1 + random.nextInt(5);
      List<List<Vector3d>> loops = new ArrayList<>();
      loops.add(loop(-1, -1, 2 * side, -1, 2 * side, 2 * side, -1, 2 * side));
      for (int cell = 0; cell < side * side; cell++) {
        int x = 2 * (cell % side);
        int y = 2 * (cell / side);
        List<Vector3d> hole =
            random.nextInt(3) <= seed % 3
                ? loop(x, y, x + 1, y, x + 1, y + 1, x, y + 1)
                : star(random, 4 + random.nextInt(9), x + 0.5, y + 0.5, 0.9);
        if (random.nextInt(4) == 0) {
          hole.add(hole.get(0));
        }
        if (random.nextBoolean()) {
          Collections.reverse(hole);
        }
        if (random.nextInt(5) > 0) {
          loops.add(hole);
        }
      }
      assertCovered(seed, loops);
    }
  }

  @Test
  void holesMayTouchTheOutlineAndEachOther() {
    List<Vector3d> outline = loop(0, 0, 8, 0, 8, 8, 0, 8);
    List<List<List<Vector3d>>> cases =
        List.of(
            List.of(outline, loop(0, 0, 3, 1, 1, 3)),
            List.of(outline, loop(8, 8, 5, 7, 7, 5)),
            List.of(outline, loop(4, 0, 5, 2, 3, 2)),
            List.of(outline, loop(2, 0, 5, 1, 3, 2)),
            List.of(outline, loop(0, 4, 2, 3, 2, 5)),
            List.of(outline, loop(1, 1, 4, 1, 4, 4, 1, 4), loop(4, 4, 7, 4, 7, 7, 4, 7)));
    for (int seed = 0; seed < SEEDS; seed++) {
      assertCovered(seed, cases.get(seed / 4 % cases.size()));
    }
  }

  @Test
  @Tag("slow")
  void longThinTeethAndSlitsAreCoveredExactly() {
    for (int seed = 0; seed < SEEDS / 100; seed++) {
      Random random = new Random(seed);
      List<List<Vector3d>> loops = new ArrayList<>(List.of(comb(random, 4000)));
      for (int x = 1; x < 4000 && seed % 2 == 1; x += 1 + random.nextInt(9)) {
        loops.add(loop(x, -9000, x + 1, -10, x + 1, -10, x, -10 - random.nextInt(99)));
        x++;
      }
      assertCovered(seed, loops);
      assertCovered(seed, List.of(star(random, 8000, 0, 0, 1)));
    }
    assertThat(triangulator.hurried()).isFalse();
  }

  @Test
  void manyCornersInNoOrderGiveTwoTrianglesFewerToo() {
    for (int seed = 0; seed < SEEDS / 40; seed++) {
      Random random = new Random(seed);
      int grid = 2 << (seed % 10);
      List<Vector3d> loop =
          corners(1500, i -> new Vector3d(random.nextInt(grid), random.nextInt(grid), 0));
      int[] corners = split(List.of(loop));
      assertThat(corners).hasSize(3 * 1498);
      assertOutline(corners, 1500);
    }
  }

  @Test
  void anyCornersGiveTwoTrianglesFewerThatShareTheOutline() {
    double[] odd = {Double.NaN, Double.POSITIVE_INFINITY, 1e308, -1e308, Double.MIN_VALUE};
    for (int seed = 0; seed < 5 * SEEDS; seed++) {
      Random random = new Random(seed);
      int grid = 1 + random.nextInt(6);
      List<List<Vector3d>> loops = new ArrayList<>();
      for (int i = 0; i <= seed % 4; i++) {
        List<Vector3d> loop = new ArrayList<>();
        for (int corners = (i == 0 ? 3 : 1) + random.nextInt(30); corners > 0; corners--) {
          double z = seed % 7 == 0 ? odd[random.nextInt(odd.length)] : random.nextInt(1 + seed % 3);
          loop.add(new Vector3d(random.nextInt(grid), random.nextInt(grid), z));
        }
        loops.add(loop);
      }
      int[] corners = split(loops);
      int count = loops.stream().mapToInt(List::size).sum();
      assertThat(corners).as("seed %d", seed).hasSize(3 * (count + 2 * loops.size() - 4));
      assertThat(IntStream.of(corners).distinct()).as("seed %d", seed).hasSize(count);
      if (loops.size() == 1) {
        assertOutline(corners, count);
      }
    }
  }

  @Test
  @Tag("slow")
  void manyCornersNeedNoMoreThanTheirShareOfSteps() {
    assertUnhurried(100_000);
  }

  @Test
  @Tag("long")
  void aMillionCornersNeedNoMoreThanTheirShareOfSteps() {
    assertUnhurried(1_000_000);
  }

  private void assertUnhurried(int n) {
    assertCovered(1, List.of(corners(n, i -> polar(2 * Math.PI * i / n, 1))));
    assertCovered(1, List.of(comb(new Random(1), n)));
    assertCovered(1, List.of(star(new Random(1), n, 0, 0, 1)));
    assertCovered(1, List.of(maze(new Random(1), 200, true)));
    IntFunction<Vector3d> spiral =
        i -> i < n / 10 ? polar(i / 99.0, 400 + i) : polar((n / 5 - i) / 99.0, 100 + n / 5 - i);
    assertCovered(1, List.of(corners(n / 5, spiral)));
    Random random = new Random(1);
    assertThat(
            split(
                List.of(corners(n / 5, i -> polar(7 * random.nextDouble(), random.nextDouble())))))
        .hasSize(3 * (n / 5 - 2));
    assertThat(triangulator.hurried()).isFalse();
  }

  /** Triangles that all face one way, and add up to the polygon's area, cover it exactly. */
  private void assertCovered(int seed, List<List<Vector3d>> loops) {
    Random random = new Random(seed);
    Matrix4d pose = new Matrix4d();
    if (seed % 4 != 0) {
      pose.rotateXYZ(7 * random.nextDouble(), 7 * random.nextDouble(), 7 * random.nextDouble());
    }
    int[] corners =
        split(
            loops.stream()
                .map(l -> l.stream().map(p -> pose.transformPosition(p, new Vector3d())).toList())
                .toList());
    List<Vector3d> all = loops.stream().flatMap(List::stream).toList();
    double expected = 2 * area(loops.get(0)) - loops.stream().mapToDouble(l -> area(l)).sum();
    double signed = 0;
    double unsigned = 0;
    for (int i = 0; i < corners.length; i += 3) {
      signed += area(all, corners, i);
      unsigned += Math.abs(area(all, corners, i));
    }
    assertThat(corners.length).isEqualTo(3 * (all.size() + 2 * loops.size() - 4));
    assertThat(signed).as("seed %d", seed).isCloseTo(expected, within(1e-9 * expected));
    assertThat(unsigned).as("seed %d", seed).isCloseTo(expected, within(1e-9 * expected));
  }

  /** Every edge but those of the outline is there in both directions. */
  private static void assertOutline(int[] corners, int count) {
    Map<List<Integer>, Integer> edges = new HashMap<>();
    for (int i = 0; i < corners.length + count; i++) {
      int from = i < corners.length ? corners[i] : (i + 1) % count;
      int to = i < corners.length ? corners[i - i % 3 + (i + 1) % 3] : i % count;
      edges.merge(
          List.of(Math.min(from, to), Math.max(from, to)), from < to ? 1 : -1, Integer::sum);
    }
    assertThat(edges.values()).containsOnly(0);
  }

  private int[] split(List<List<Vector3d>> loops) {
    triangulator.clear();
    for (List<Vector3d> loop : loops) {
      loop.forEach(corner -> triangulator.add(corner.x, corner.y, corner.z));
      triangulator.startHole();
    }
    return IntStream.range(0, 3 * triangulator.split()).map(triangulator::corner).toArray();
  }

  /** Walks round a random tree on a grid. Thin walls make the outline touch itself. */
  private static List<Vector3d> maze(Random random, int side, boolean thinWalls) {
    int[] dx = {1, 0, -1, 0};
    int[] dy = {0, 1, 0, -1};
    boolean[][] open = new boolean[side * side][4];
    boolean[] seen = new boolean[side * side];
    List<Integer> cells = new ArrayList<>(List.of(0));
    seen[0] = true;
    while (cells.size() < side * side) {
      int cell = cells.get(random.nextInt(cells.size()));
      for (int way = random.nextInt(4); ; way = random.nextInt(4)) {
        int x = cell % side + dx[way];
        int y = cell / side + dy[way];
        if (x < 0 || y < 0 || x == side || y == side || seen[y * side + x]) {
          break;
        }
        open[cell][way] = true;
        cell = y * side + x;
        open[cell][(way + 2) % 4] = true;
        seen[cell] = true;
        cells.add(cell);
      }
    }
    List<Vector3d> outline = new ArrayList<>();
    int pitch = thinWalls ? 2 : 4;
    int cell = 0;
    int way = 0;
    do {
      int right = (way + 3) % 4;
      int x = pitch * (cell % side) + dx[way] + dx[right];
      int y = pitch * (cell / side) + dy[way] + dy[right];
      outline.add(new Vector3d(x, y, 0));
      boolean passes = open[cell][way];
      cell += passes ? dy[way] * side + dx[way] : 0;
      way = passes ? right : (way + 1) % 4;
    } while (cell != 0 || way != 0);
    return outline;
  }

  /** Has teeth of a few lengths, with straight corners in the gaps between some. */
  private static List<Vector3d> comb(Random random, int count) {
    List<Vector3d> comb =
        corners(count, i -> new Vector3d(count - i, i % 2 * random.nextInt(4) * 25.0 * count, 0));
    comb.addAll(loop(-1, -10_000, count + 1, -10_000));
    return comb;
  }

  private static List<Vector3d> star(Random random, int count, double x, double y, double radius) {
    return corners(
        count,
        i ->
            polar(
                    2 * Math.PI * (i + 0.9 * random.nextDouble()) / count,
                    radius * (0.1 + 0.9 * random.nextDouble()))
                .add(x, y, 0));
  }

  private static Vector3d polar(double angle, double radius) {
    return new Vector3d(radius * Math.cos(angle), radius * Math.sin(angle), 0);
  }

  private static List<Vector3d> loop(int... xy) {
    return corners(xy.length / 2, i -> new Vector3d(xy[2 * i], xy[2 * i + 1], 0));
  }

  private static List<Vector3d> corners(int count, IntFunction<Vector3d> corner) {
    return new ArrayList<>(IntStream.range(0, count).mapToObj(corner).toList());
  }

  private static double area(List<Vector3d> loop) {
    return Math.abs(
        IntStream.range(2, loop.size())
            .mapToDouble(i -> area(loop, new int[] {0, i - 1, i}, 0))
            .sum());
  }

  private static double area(List<Vector3d> points, int[] corners, int at) {
    Vector3d a = points.get(corners[at]);
    Vector3d b = points.get(corners[at + 1]);
    Vector3d c = points.get(corners[at + 2]);
    return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
  }
}
