package dev.meshcache.loader.internal.transform;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Lod;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.MorphTarget;
import dev.meshcache.PrimitiveData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Rebuilds a model or a geometry around changed parts. */
final class Primitives {
  private record Group<T>(List<Attribute> attributes, List<MorphTarget> targets, T setting) {}

  private Primitives() {}

  /** Replaces each geometry; one that several primitives share is changed once. */
  static ModelData map(ModelData data, UnaryOperator<Geometry> change) {
    return flatMap(data, geometry -> List.of(change.apply(geometry)));
  }

  /** Replaces each primitive by one for each of the geometries that its own turns into. */
  static ModelData flatMap(ModelData data, Function<Geometry, List<Geometry>> change) {
    Map<GeometryKey, List<Geometry>> done = new HashMap<>();
    List<MeshData> meshes = new ArrayList<>();
    for (MeshData mesh : data.meshes()) {
      meshes.add(
          flatMap(
              mesh,
              geometry ->
                  done.computeIfAbsent(new GeometryKey(geometry), key -> change.apply(geometry))));
    }
    return data.toBuilder().meshes(meshes).build();
  }

  static MeshData flatMap(MeshData mesh, Function<Geometry, List<Geometry>> change) {
    List<PrimitiveData> primitives = new ArrayList<>();
    for (PrimitiveData primitive : mesh.primitives()) {
      for (Geometry geometry : change.apply(primitive.geometry())) {
        primitives.add(new PrimitiveData(primitive.metadata(), geometry, primitive.material()));
      }
    }
    return new MeshData(mesh.metadata(), primitives, mesh.weights());
  }

  /**
   * Replaces geometries that have the same streams and the same setting in one go, so that they can
   * go on sharing their streams.
   *
   * @param settingOf gives null for a primitive that stays as it is
   * @param change returns a geometry for each that it is given
   */
  static <T> ModelData mapTogether(
      ModelData data,
      Function<PrimitiveData, @Nullable T> settingOf,
      BiFunction<List<Geometry>, T, List<Geometry>> change) {
    Map<Group<T>, Map<GeometryKey, Geometry>> groups = new LinkedHashMap<>();
    IdentityHashMap<PrimitiveData, Map<GeometryKey, Geometry>> groupOf = new IdentityHashMap<>();
    for (MeshData mesh : data.meshes()) {
      for (PrimitiveData primitive : mesh.primitives()) {
        T setting = settingOf.apply(primitive);
        if (setting != null) {
          Geometry geometry = primitive.geometry();
          Map<GeometryKey, Geometry> members =
              groups.computeIfAbsent(
                  new Group<>(geometry.attributes(), geometry.morphTargets(), setting),
                  added -> new LinkedHashMap<>());
          members.putIfAbsent(new GeometryKey(geometry), geometry);
          groupOf.put(primitive, members);
        }
      }
    }
    groups.forEach(
        (group, members) -> {
          Iterator<Geometry> changed =
              change.apply(List.copyOf(members.values()), group.setting()).iterator();
          members.replaceAll((key, geometry) -> changed.next());
        });
    List<MeshData> meshes = new ArrayList<>();
    for (MeshData mesh : data.meshes()) {
      List<PrimitiveData> primitives = new ArrayList<>();
      for (PrimitiveData primitive : mesh.primitives()) {
        Geometry geometry = primitive.geometry();
        Map<GeometryKey, Geometry> members = groupOf.get(primitive);
        if (members != null) {
          geometry = requireNonNull(members.get(new GeometryKey(geometry)));
        }
        primitives.add(new PrimitiveData(primitive.metadata(), geometry, primitive.material()));
      }
      meshes.add(new MeshData(mesh.metadata(), primitives, mesh.weights()));
    }
    return data.toBuilder().meshes(meshes).build();
  }

  /** Returns a geometry and then its levels of detail. */
  static List<Geometry> levels(Geometry geometry) {
    List<Geometry> levels = new ArrayList<>(List.of(geometry));
    geometry.lods().forEach(lod -> levels.add(lod.geometry()));
    return levels;
  }

  /** Returns the morph targets with each one's list of streams changed. */
  static List<MorphTarget> mapTargets(Geometry geometry, UnaryOperator<List<Attribute>> change) {
    return geometry.morphTargets().stream()
        .map(target -> new MorphTarget(change.apply(target.attributes())))
        .toList();
  }

  /**
   * Gives a geometry and its levels of detail other vertices.
   *
   * @param topology starts the geometry, and each level, with its new mode and indices
   */
  static Geometry rebuild(
      Geometry geometry,
      List<Attribute> attributes,
      List<MorphTarget> targets,
      Function<Geometry, Geometry.Builder> topology) {
    Function<Geometry, Geometry.Builder> start =
        level -> topology.apply(level).attributes(attributes).morphTargets(targets);
    List<Lod> lods =
        geometry.lods().stream()
            .map(lod -> new Lod(start.apply(lod.geometry()).build(), lod.error()))
            .toList();
    return start.apply(geometry).lods(lods).build();
  }
}
