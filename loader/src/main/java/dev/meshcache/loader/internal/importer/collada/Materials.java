package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.Geometry;
import dev.meshcache.Material;
import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.MaterialSet;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds the file's materials to the slots of meshes. Only those in use are kept. */
final class Materials {
  private final Document document;
  private final MaterialSet used = new MaterialSet();
  private final TextureSet textures;
  private final Map<Element, String> names = new HashMap<>();
  private final Map<Use, Integer> numberOfUse = new HashMap<>();
  private final Map<Variant, Integer> numbers = new HashMap<>();
  private final List<Material> converted = new ArrayList<>();

  /** A material, with the set that each of its names for texture coordinates is bound to. */
  private record Use(Element material, Map<String, Integer> bound, List<Integer> uvSets) {}

  private record Variant(Element material, Material converted) {}

  Materials(Document document) {
    this.document = document;
    textures = new TextureSet(document.source);
    LimitChecks.count(document.source, document.all("material").size(), "materials");
    Map<String, Integer> seen = new HashMap<>();
    for (Element material : document.all("material")) {
      int earlier = seen.merge(material.name(), 1, Integer::sum) - 1;
      names.put(material, material.name() + (earlier == 0 ? "" : " " + earlier));
    }
  }

  /** The materials that one instance of a geometry chooses. */
  final class Bindings {
    private final Map<String, Element> bySymbol = new HashMap<>();
    private final Element misspelt;

    private Bindings(List<Element> bindings, List<Shape.Slot> slots) {
      bindings.forEach(binding -> bySymbol.putIfAbsent(binding.get("symbol"), binding));
      document.budget.spend((double) Long.BYTES * slots.size());
      boolean fits = slots.stream().anyMatch(slot -> bySymbol.containsKey(slot.symbol()));
      misspelt = bindings.size() == 1 && !fits ? bindings.get(0) : Element.NONE;
    }

    /** Returns the position of a slot's material in the model. */
    int material(Shape.Slot slot, Geometry geometry) {
      // Exporters misspell the one symbol that there is, or use a material's ID without binding it.
      Element binding = bySymbol.getOrDefault(slot.symbol(), misspelt);
      String url = binding.exists() ? binding.get("target") : slot.symbol();
      Element material = document.find("material", url);
      if (binding.exists() && !material.exists()) {
        document.warnings.once("material " + url + " is not in the file");
      }
      Map<String, Integer> bound = new HashMap<>();
      for (Element input : document.visit(binding)) {
        if (input.is("bind_vertex_input")) {
          bound.put(input.get("semantic"), (int) document.number(input, "input_set", 0));
        }
      }
      int uvSets = 0;
      while (geometry.attribute("TEXCOORD_" + uvSets) != null) {
        uvSets++;
      }
      Use use = new Use(material, bound, slot.uvSets());
      return used.use(
          numberOfUse.computeIfAbsent(use, Materials.this::convert), uvSets, converted::get);
    }
  }

  Bindings bindings(Element instance, List<Shape.Slot> slots) {
    return new Bindings(
        instance.child("bind_material").child("technique_common").children("instance_material"),
        slots);
  }

  void finish(ModelData.Builder model) {
    textures.finish(model.materials(used.all()));
  }

  private int convert(Use use) {
    document.budget.spend(ParserBudget.OBJECT);
    Material material =
        use.material().exists()
            ? new Effect(document, textures, use.material(), semantic -> uvSet(use, semantic))
                .toMaterial(names.getOrDefault(use.material(), ""))
            : MaterialSet.WHITE;
    return numbers.computeIfAbsent(
        new Variant(use.material(), material),
        added -> {
          converted.add(material);
          return converted.size() - 1;
        });
  }

  /** Where nothing binds a name such as {@code CHANNEL2}, its digit is the set. */
  private static int uvSet(Use use, String semantic) {
    int digit =
        semantic.isEmpty() ? -1 : Character.digit(semantic.charAt(semantic.length() - 1), 10);
    return Math.max(0, use.uvSets().indexOf(use.bound().getOrDefault(semantic, digit)));
  }
}
