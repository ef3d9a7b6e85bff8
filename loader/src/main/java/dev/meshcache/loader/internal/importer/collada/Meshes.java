package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Geometry;
import dev.meshcache.MeshData;
import dev.meshcache.Metadata;
import dev.meshcache.PrimitiveData;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Source;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import dev.meshcache.loader.internal.importer.geometry.BuiltMesh;
import dev.meshcache.loader.internal.importer.geometry.Layer;
import dev.meshcache.loader.internal.importer.geometry.MeshBuilder;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.JsonQuoting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds each geometry once for each way in which controllers deform it. */
final class Meshes {
  private static final int MAX_CONTROLLERS = 8;

  /** A geometry, and the {@code <skin>} and {@code <morph>} on it, which need not exist. */
  private record Chain(Element geometry, Element skin, Element morph) {}

  /**
   * A built geometry, whose primitives have the numbers of slots for materials.
   *
   * @param weightSource what an animation addresses to change the weights
   */
  record Form(
      Element geometry,
      Metadata metadata,
      BuiltMesh built,
      List<Shape.Slot> slots,
      List<Float> weights,
      Element weightSource,
      @Nullable SkinWeights skin) {}

  /** A form with the materials of one instance. */
  record Instance(Element element, Form form, List<PrimitiveData> primitives) {}

  private record Content(Element geometry, List<PrimitiveData> primitives) {}

  final List<MeshData> all = new ArrayList<>();

  private final Document document;
  private final Sources sources;
  private final Materials materials;
  private final Map<Element, Shape> shapes = new HashMap<>();
  private final Map<Chain, Form> forms = new HashMap<>();
  private final Map<Element, Optional<Instance>> instances = new HashMap<>();
  private final Map<Content, Integer> numbers = new HashMap<>();

  /**
   * Blender writes a morph that nothing refers to, and means it for its geometry. From any other
   * writer it gives the geometry its targets, but no weight.
   */
  private final Map<Element, Element> looseMorphs = new HashMap<>();

  Meshes(Document document, Sources sources, Materials materials) {
    this.document = document;
    this.sources = sources;
    this.materials = materials;
    Set<Element> used = new HashSet<>();
    for (Element user : document.all("instance_controller")) {
      used.add(document.find("controller", user.get("url")));
    }
    document.all("skin").forEach(skin -> used.add(document.find("controller", skin.get("source"))));
    for (Element morph : document.all("morph")) {
      if (!used.contains(morph.parent())) {
        looseMorphs.putIfAbsent(document.find("geometry", morph.get("source")), morph);
      }
    }
  }

  /** Returns what an instance of a geometry or controller shows, if that is anything. */
  Optional<Instance> of(Element instance) {
    return instances.computeIfAbsent(instance, this::read);
  }

  /** Returns the position of a mesh with the primitives of all these, and the first one's name. */
  int number(List<Instance> parts) {
    List<PrimitiveData> primitives = new ArrayList<>();
    parts.forEach(part -> primitives.addAll(part.primitives()));
    document.budget.spend((double) ParserBudget.MESH_USE * primitives.size());
    Form form = parts.get(0).form();
    return numbers.computeIfAbsent(
        new Content(form.geometry(), primitives),
        added -> {
          LimitChecks.count(document.source, all.size() + 1L, "meshes");
          // The store writes out the streams' descriptions for every mesh that has them.
          document.budget.spend(256.0 * primitives.size() * (1 + form.weights().size()));
          all.add(new MeshData(form.metadata(), primitives, form.weights()));
          return all.size() - 1;
        });
  }

  private Optional<Instance> read(Element instance) {
    Chain chain = chain(instance);
    if (!chain.geometry().exists()) {
      return Optional.empty();
    }
    Form form = forms.computeIfAbsent(chain, this::build);
    Materials.Bindings bindings = materials.bindings(instance, form.slots());
    List<PrimitiveData> primitives = new ArrayList<>();
    for (PrimitiveData primitive : form.built().primitives()) {
      document.budget.spend(ParserBudget.MESH_USE);
      Geometry geometry = primitive.geometry();
      int material = bindings.material(form.slots().get(primitive.material()), geometry);
      primitives.add(new PrimitiveData(geometry, material));
    }
    return primitives.isEmpty()
        ? Optional.empty()
        : Optional.of(new Instance(instance, form, primitives));
  }

  private Chain chain(Element instance) {
    Element skin = Element.NONE;
    Element morph = Element.NONE;
    String url = instance.get("url");
    Element controller = document.find("controller", url);
    Element geometry = document.find("geometry", url);
    if (instance.is("instance_controller") && controller.exists()) {
      geometry = Element.NONE;
    }
    for (int i = 0; i < MAX_CONTROLLERS && !geometry.exists() && controller.exists(); i++) {
      document.visit(controller);
      Element step = controller.child("skin").or(controller.child("morph"));
      if (step.is("skin") ? skin.exists() : morph.exists()) {
        document.warnings.once(
            "controller \"" + controller.name() + "\" is left out: it is below one of its kind");
      }
      skin = step.is("skin") ? skin.or(step) : skin;
      morph = step.is("morph") ? morph.or(step) : morph;
      url = step.get("source");
      geometry = document.find("geometry", url);
      controller = document.find("controller", url);
    }
    if (!geometry.exists()) {
      document.warnings.once("geometry " + url + " is not in the file, and is left out");
    }
    return new Chain(geometry, skin, morph.or(looseMorphs.getOrDefault(geometry, Element.NONE)));
  }

  private Shape shape(Element geometry) {
    return shapes.computeIfAbsent(
        geometry, added -> new Shape(document, sources, geometry.child("mesh")));
  }

  private Form build(Chain chain) {
    Element geometry = chain.geometry();
    if (!geometry.child("mesh").exists()) {
      document.warnings.once(
          "no mesh",
          () -> "splines and solids are left out, such as geometry \"" + geometry.name() + '"');
    }
    Shape shape = shape(geometry);
    int vertices = shape.allPositions().count();
    document.budget.spend(ParserBudget.MESH + 4.0 * vertices + 4.0 * shape.faces.corners());
    MeshBuilder builder = shape.builder().named(geometry.name()).movable();
    SkinWeights skin = null;
    if (chain.skin().exists()) {
      skin = new SkinWeights(document, sources, chain.skin(), vertices);
      builder.skin(skin.influences);
    }
    Element targets = chain.morph().child("targets");
    boolean idle =
        chain.morph().equals(looseMorphs.get(geometry)) && !document.tool.startsWith("Blender");
    Element weightInput = idle ? Element.NONE : targets.input("MORPH_WEIGHT");
    Source stated = sources.numbers(weightInput, 1);
    boolean relative = chain.morph().get("method").equals("RELATIVE");
    List<Float> weights = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (String id : sources.names(targets.input("MORPH_TARGET"))) {
      Element target = document.find("geometry", id);
      float weight = weights.size() < stated.size() ? (float) stated.at(weights.size()) : 0;
      weights.add(Float.isFinite(weight) ? weight : 0);
      names.add(JsonQuoting.quoted(target.exists() ? target.name() : id));
      document.budget.spend(2.0 * target.name().length());
      addTarget(builder, shape, shape(target), relative, id);
    }
    String extras = names.isEmpty() ? null : "{\"targetNames\":[" + String.join(",", names) + "]}";
    return new Form(
        geometry,
        new Metadata(geometry.name(), null, extras),
        builder.build(),
        shape.slots,
        List.copyOf(weights),
        sources.of(weightInput),
        skin);
  }

  private void addTarget(
      MeshBuilder builder, Shape base, Shape target, boolean relative, String id) {
    // Each target is read for every corner, in every primitive.
    document.budget.spend(
        ParserBudget.OBJECT * (double) base.slots.size()
            + (double) ParserBudget.ATTRIBUTE * base.faces.corners());
    if (target.positions.count() != base.positions.count()) {
      document.warnings.once(
          "morph target \"" + id + "\" moves nothing: it lacks the vertices of its mesh");
      builder.target(Layer.perVertex(Source.EMPTY), null, true);
      return;
    }
    boolean sameFaces = target.faces.corners() == base.faces.corners();
    Layer normals = sameFaces ? target.layer("NORMAL", 0) : null;
    builder.target(Layer.perVertex(target.positions), normals, relative);
  }
}
