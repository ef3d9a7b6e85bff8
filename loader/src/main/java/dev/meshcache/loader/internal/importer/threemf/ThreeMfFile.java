package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.MaterialCorrections;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.GrowingBuffer;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.joml.Matrix4d;

/**
 * Packs a 3MF file again with a single model part. Slicers keep each object in a part of its own
 * (the production extension), which Assimp does not follow.
 */
public final class ThreeMfFile implements Corrections, MaterialCorrections {
  private static final String MAIN_PART = "3D/3dmodel.model";
  private static final String RELATIONSHIPS = "_rels/.rels";
  private static final String MODEL_TYPE =
      "http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel";
  private static final Set<String> ID_ATTRIBUTES = Set.of("id", "objectid", "pid", "texid");
  private static final Map<String, Double> METRES =
      Map.of(
          "micron",
          1e-6,
          "millimeter",
          1e-3,
          "centimeter",
          1e-2,
          "inch",
          0.0254,
          "foot",
          0.3048,
          "meter",
          1.0);

  private final SourceFiles source;
  private final ZipArchive archive;
  private final ParserBudget budget;
  private final InstanceGraph instances;
  private final InstanceGraph.Item build;
  private final Map<String, String> ids = new HashMap<>();
  private final Set<String> parts = new HashSet<>();
  private final Deque<String> pending = new ArrayDeque<>();
  private final Set<String> textures = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> names = new HashMap<>();
  private InstanceGraph.Item holder;
  private double metresPerUnit;

  private ThreeMfFile(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    budget = new ParserBudget(source);
    archive = new ZipArchive(source, bytes, budget);
    instances = new InstanceGraph(budget);
    build = instances.add(null);
    holder = build;
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ThreeMfFile file = new ThreeMfFile(source, bytes);
    return SceneConverter.read(source, file.prepare(), file);
  }

  @Override
  public Map<String, String> realNames(AssimpScene scene) {
    return names;
  }

  @Override
  public Matrix4d rootTransform(AssimpScene scene) {
    return new Matrix4d().rotationX(-Math.PI / 2).scale(metresPerUnit);
  }

  @Override
  public MaterialCorrections materials() {
    return this;
  }

  @Override
  public String name(String reported) {
    return reported.replaceFirst("^id\\d+_", "");
  }

  private PreparedFile prepare() {
    String main = mainPart();
    parts.add(main);
    GrowingBuffer resources = new GrowingBuffer(0);
    GrowingBuffer items = new GrowingBuffer(0);
    String unit = copy(main, resources, items);
    while (!pending.isEmpty()) {
      copy(pending.pop(), resources, new GrowingBuffer(0));
    }
    instances.check(source);
    names.put("3MF", "");
    metresPerUnit = METRES.getOrDefault(unit, 1e-3);
    GrowingBuffer model = new GrowingBuffer((long) resources.size() + items.size());
    model.text("<model><resources>").put(resources.bytes()).text("</resources><build>");
    return new PreparedFile(
        "3MF", "3mf", pack(model.put(items.bytes()).text("</build></model>").bytes()));
  }

  private ByteBuffer xml(String part) {
    ByteBuffer text = Encodings.utf8(archive.read(part));
    budget.spendOnXml(text);
    return text;
  }

  private String mainPart() {
    XmlTags tags = new XmlTags(xml(RELATIONSHIPS));
    while (tags.next()) {
      if (MODEL_TYPE.equals(tags.attributes().get("Type"))) {
        return normal(tags.attributes().getOrDefault("Target", MAIN_PART));
      }
    }
    return normal(MAIN_PART);
  }

  /** Copies the tags of a part's resources and of its build, and returns its unit. */
  private String copy(String part, GrowingBuffer resources, GrowingBuffer items) {
    ByteBuffer text = xml(part);
    XmlTags tags = new XmlTags(text);
    String unit = "";
    GrowingBuffer out = null;
    while (tags.next()) {
      if (tags.name().equals("resources") || tags.name().equals("build")) {
        out = tags.closes() ? null : tags.name().equals("build") ? items : resources;
        holder = build;
      } else if (out == null) {
        unit = tags.name().equals("model") ? tags.attributes().getOrDefault("unit", unit) : unit;
      } else {
        if (tags.opens()) {
          spendOn(tags.name());
        }
        ByteBuffer tag = text.slice(tags.start(), tags.end() - tags.start());
        if (ByteSearch.indexOf(tag, "id", 0) < 0 || !tags.opens()) {
          out.put(tag);
        } else {
          renumber(part, tags, out);
        }
      }
    }
    if (out != null) {
      throw new IllegalArgumentException("has the part " + part + " cut short");
    }
    return unit;
  }

  private void spendOn(String element) {
    switch (element.substring(element.indexOf(':') + 1)) {
      case "vertex", "color", "tex2coord" -> budget.spend(ParserBudget.ATTRIBUTE);
      case "triangle" -> budget.spend(ParserBudget.FACE);
      case "base", "texture2d" -> budget.spend(ParserBudget.MATERIAL / 4.0);
      case "mesh" -> {
        budget.spend(ParserBudget.MESH);
        holder.weigh(ParserBudget.MESH_USE);
      }
      default -> {}
    }
  }

  /** Writes a tag with ids that are unique across the parts. */
  private void renumber(String part, XmlTags tags, GrowingBuffer out) {
    Map<String, String> attributes = tags.attributes();
    String target = part;
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      if (attribute.getKey().endsWith(":path")) {
        target = normal(attribute.getValue());
      }
    }
    if (parts.add(target)) {
      pending.add(target);
    }
    String name = attributes.getOrDefault("name", "");
    for (String key : ID_ATTRIBUTES.stream().sorted().toList()) {
      String scope = key.equals("objectid") ? target : part;
      attributes.computeIfPresent(
          key,
          (k, id) ->
              ids.computeIfAbsent(
                  scope + "#" + id.strip(), added -> Integer.toString(ids.size() + 1)));
    }
    LimitChecks.count(source, ids.size(), "resources");
    if (tags.name().equals("object")) {
      holder = instances.add(attributes.get("id"));
      names.put("Object_" + attributes.get("id"), name);
      names.put(String.valueOf(attributes.get("id")), name);
    } else if (attributes.containsKey("objectid")) {
      holder.refer(attributes.get("objectid"));
    } else if (attributes.containsKey("path")) {
      textures.add(attributes.get("path").replaceFirst("^/", ""));
    }
    out.text(XmlTags.write(tags.name(), attributes, tags.closes()));
  }

  private ByteBuffer pack(ByteBuffer model) {
    GrowingBuffer packed = new GrowingBuffer(model.limit() + model.limit() / 64 + 1024L);
    try (ZipOutputStream zip = new ZipOutputStream(packed.asStream())) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      String relationships =
          "<Relationships><Relationship Id=\"model\" Target=\"/"
              + MAIN_PART
              + "\" Type=\""
              + MODEL_TYPE
              + "\"/></Relationships>";
      add(zip, RELATIONSHIPS, StandardCharsets.UTF_8.encode(relationships));
      add(zip, MAIN_PART, model);
      for (String texture : textures) {
        if (archive.names().contains(texture)) {
          add(zip, texture, archive.read(texture));
        }
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("has parts that clash: " + e.getMessage(), e);
    }
    return packed.bytes();
  }

  private static void add(ZipOutputStream zip, String name, ByteBuffer bytes) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    Channels.newChannel(zip).write(bytes.duplicate());
  }

  private static String normal(String path) {
    return path.replaceFirst("^/", "").toLowerCase(Locale.ROOT);
  }
}
