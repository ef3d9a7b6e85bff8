package dev.meshcache;

import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.format.TreeItem;
import dev.meshcache.internal.tree.TreeBuilder;
import dev.meshcache.internal.tree.TreeBuilder.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The trees that a model's scene needs, whose size is known before they are built. */
final class TreePlan {
  /** A geometry as far as rays can tell it from another. */
  private record Shape(Geometry geometry, Attribute positions, AttributeItem stored) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Shape that
          && geometry.mode() == that.geometry.mode()
          && geometry.header().flags() == that.geometry.header().flags()
          && positions.componentType() == that.positions.componentType()
          && positions.components() == that.positions.components()
          && positions.normalized() == that.positions.normalized()
          && same(geometry.indexRecord(), that.geometry.indexRecord())
          && same(stored.record(), that.stored.record());
    }

    @Override
    public int hashCode() {
      return Long.hashCode(
          ContentHash.combine(geometry.indexRecord().contentId(), stored.record().contentId()));
    }

    @SuppressWarnings("ReferenceEquality") // Only spares the comparison.
    private static boolean same(RecordView one, RecordView other) {
      return one == other || Slices.equal(one.view(), other.view());
    }
  }

  /** A primitive, and its place among the distinct shapes. */
  private record Member(int primitive, int shape) {}

  private final ModelData data;
  private final Placements placements;
  private final Function<Attribute, AttributeItem> layout;
  private final Map<Shape, Integer> shapes = new LinkedHashMap<>();
  private final IdentityHashMap<Geometry, Integer> shapesByGeometry = new IdentityHashMap<>();
  private final Map<Placements.Group, List<Member>> groups = new LinkedHashMap<>();
  private long placementCount;

  /** {@code layout} gives an attribute as it is stored. */
  TreePlan(ModelData data, Function<Attribute, AttributeItem> layout) {
    this.data = data;
    this.layout = layout;
    this.placements = new Placements(data);
    for (Placements.Use use : placements.uses()) {
      if (!groups.computeIfAbsent(use.group(), this::members).isEmpty()) {
        placementCount += use.copies();
      }
    }
  }

  private List<Member> members(Placements.Group group) {
    List<PrimitiveData> primitives = data.meshes().get(group.mesh()).primitives();
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < primitives.size(); i++) {
      Geometry geometry = primitives.get(i).geometry();
      int shape =
          group.holds(geometry) ? shapesByGeometry.computeIfAbsent(geometry, this::add) : -1;
      if (shape >= 0) {
        members.add(new Member(i, shape));
      }
    }
    return members;
  }

  private int add(Geometry geometry) {
    Attribute positions = geometry.attribute("POSITION");
    if (positions == null || GeometryTriangles.count(geometry) == 0) {
      return -1;
    }
    Shape shape = new Shape(geometry, positions, layout.apply(positions));
    return shapes.computeIfAbsent(shape, unused -> shapes.size());
  }

  /** Returns the most that the trees will take. */
  long bytes() {
    long bytes = TreeBuilder.sceneBytes(placementCount);
    for (Shape shape : shapes.keySet()) {
      bytes += TreeBuilder.geometryBytes(GeometryTriangles.count(shape.geometry()));
    }
    for (List<Member> members : groups.values()) {
      bytes += members.size() < 2 ? 0 : TreeBuilder.meshBytes(members.size());
    }
    return bytes;
  }

  /** Builds the trees in {@code results}, and frees all other memory that it took. */
  List<TreeItem> build(Scratch results) {
    int triangles = 0;
    for (Shape shape : shapes.keySet()) {
      triangles = Math.max(triangles, GeometryTriangles.count(shape.geometry()));
    }
    int primitives = 0;
    for (List<Member> members : groups.values()) {
      primitives = Math.max(primitives, members.size());
    }
    requireRoom(TreeBuilder.geometryBytes(triangles), triangles + " triangles in one primitive");
    requireRoom(TreeBuilder.meshBytes(primitives), primitives + " primitives in one mesh");
    requireRoom(TreeBuilder.sceneBytes(placementCount), placementCount + " placed meshes");
    ScratchJob work = ScratchJob.open();
    try (work) {
      return build(new TreeBuilder(results, triangles, primitives, (int) placementCount));
    }
  }

  private static void requireRoom(long bytes, String what) {
    if (bytes > Scratch.MAX_BYTES) {
      throw new IllegalArgumentException(
          "the ray tree of " + what + " would take more than 2 GiB, the limit of one stream");
    }
  }

  private List<TreeItem> build(TreeBuilder builder) {
    int[] trees = new int[shapes.size()];
    shapes.forEach(
        (shape, index) ->
            trees[index] =
                builder.geometry(
                    new GeometryTriangles(shape.geometry(), shape.positions()), shape.stored()));
    Map<Placements.Group, @Nullable Target> targets = new HashMap<>();
    groups.forEach(
        (group, members) -> {
          List<Target> parts = new ArrayList<>();
          for (Member member : members) {
            if (trees[member.shape()] >= 0) {
              parts.add(new Target(trees[member.shape()], member.primitive()));
            }
          }
          targets.put(group, builder.mesh(parts));
        });
    for (Placements.Use use : placements.uses()) {
      Target target = targets.get(use.group());
      if (target != null) {
        placements.visit(
            use, (instance, matrix) -> builder.place(target, use.node(), instance, matrix));
      }
    }
    return builder.scene();
  }
}
