package dev.meshcache.loader.internal.importer.collada;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.DeclaredCamera;
import dev.meshcache.loader.internal.importer.prepared.DeclaredTarget;
import dev.meshcache.loader.internal.importer.prepared.InstanceGraph;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.LineReader;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Brings a Collada file to UTF-8, holds it to the limits, and notes the names behind its IDs. */
public final class ColladaFile implements Corrections {
  private static final Pattern DECLARED =
      Pattern.compile("^\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)");
  private static final Set<String> PRIMITIVES =
      Set.of("triangles", "polylist", "polygons", "lines", "linestrips", "tristrips", "trifans");
  private static final Set<String> NAMED = Set.of("node", "visual_scene", "geometry");
  private static final int DECLARATION_BYTES = 200;

  private final SourceFiles source;
  private final ByteBuffer text;
  private final ParserBudget budget;
  private final ColladaCosts costs;
  private final ColladaCurveCosts curveCosts;
  private final InstanceGraph instances;
  private final Deque<InstanceGraph.Item> openNodes = new ArrayDeque<>();

  private final Map<String, String> cameraOfNode = new HashMap<>();
  private final Map<String, Map<String, Double>> optics = new HashMap<>();
  private final Map<String, String> names = new HashMap<>();
  private Map<String, List<DeclaredTarget>> morphTargets = Map.of();
  private String lastId = "";
  private boolean hasGeometry;
  private boolean hasMorphs;

  private ColladaFile(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    budget = new ParserBudget(source);
    costs = new ColladaCosts(budget);
    curveCosts = new ColladaCurveCosts(budget);
    instances = new InstanceGraph(budget);
    Charset declared = declaredCharset(bytes);
    boolean legacy = declared != null && !Encodings.isUtf8(bytes);
    text =
        Encodings.utf8(declared != null && legacy ? Encodings.transcode(bytes, declared) : bytes);
  }

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ColladaFile file = new ColladaFile(source, bytes);
    return SceneConverter.read(source, file.prepare(), file);
  }

  @Override
  public Map<String, String> realNames(AssimpScene scene) {
    return names;
  }

  @Override
  public boolean hasGeometry() {
    return hasGeometry;
  }

  @Override
  public Map<String, List<DeclaredTarget>> morphTargets() {
    return morphTargets;
  }

  @Override
  public DeclaredCamera camera(String name) {
    return new DeclaredCamera(null, optics.getOrDefault(cameraOfNode.get(name), Map.of()));
  }

  private PreparedFile prepare() {
    XmlTags tags = new XmlTags(text);
    if (!tags.next() || !tags.name().equals("COLLADA")) {
      throw new IllegalArgumentException("does not start with a <COLLADA> element");
    }
    int start = tags.start();
    budget.spend(2.0 * text.limit());
    budget.spendOnXml(text);

    int depth = tags.closes() ? 0 : 1;
    while (depth > 0) {
      if (!tags.next()) {
        throw new IllegalArgumentException("is cut short: <COLLADA> is never closed");
      }
      if (tags.opens()) {
        LimitChecks.depth(++depth);
        open(tags);
      }
      if (tags.closes()) {
        depth--;
        curveCosts.close(tags);
        if (isNode(tags)) {
          openNodes.poll();
        }
      }
    }
    costs.finish();
    curveCosts.finish();
    instances.check(source);

    // Without its declaration, which may name an encoding that no longer holds.
    ByteBuffer root = text.slice(start, tags.end() - start);
    if (hasMorphs) {
      ColladaMorphs morphs = new ColladaMorphs(root);
      morphTargets = morphs.targets();
      root = morphs.rewrite();
    }
    return new PreparedFile("Collada", "dae", root);
  }

  private void open(XmlTags tags) {
    Map<String, String> attributes = tags.attributes();
    String id = attributes.get("id");
    String name = attributes.get("name");
    if (id != null && name != null && !name.isEmpty() && NAMED.contains(tags.name())) {
      names.put(id, name);
    }
    String count = attributes.getOrDefault("count", "").strip();
    if (count.matches("-?\\d+")
        && (count.startsWith("-") || Double.parseDouble(count) > text.limit())) {
      throw tags.problem(
          "<"
              + tags.name()
              + "> claims "
              + count
              + " values in a file of "
              + text.limit()
              + " bytes");
    }
    hasGeometry |= PRIMITIVES.contains(tags.name()) && !count.equals("0");
    hasMorphs |= tags.name().equals("morph");
    noteCamera(tags, attributes);
    InstanceGraph.Item parent = openNodes.peek();
    costs.open(tags, attributes, parent);
    curveCosts.open(tags, attributes);
    if (isNode(tags)) {
      InstanceGraph.Item node = instances.add(id == null ? name : id);
      if (parent != null) {
        parent.hold(node);
      }
      openNodes.push(node);
    } else if (parent != null && tags.name().equals("instance_node")) {
      parent.refer(attributes.getOrDefault("url", "").replaceFirst("^#", ""));
    }
  }

  /**
   * Assimp takes an orthographic camera's extent for an angle, and skips a camera without a name.
   */
  private void noteCamera(XmlTags tags, Map<String, String> attributes) {
    switch (tags.name()) {
      case "camera", "node" -> lastId = attributes.getOrDefault("id", "");
      case "instance_camera" ->
          cameraOfNode.put(lastId, attributes.getOrDefault("url", "").replaceFirst("^#", ""));
      case "xfov", "yfov", "xmag", "ymag", "aspect_ratio", "znear", "zfar" -> {
        LineReader value = new LineReader(tags.text(), false);
        optics
            .computeIfAbsent(lastId, id -> new HashMap<>())
            .put(tags.name(), value.next() ? value.decimal(0) : 0);
      }
      default -> {}
    }
  }

  private static boolean isNode(XmlTags tags) {
    return tags.name().equals("node") || tags.name().equals("visual_scene");
  }

  /** Returns the declared code page, unless it is one that {@link Encodings} finds by itself. */
  private static @Nullable Charset declaredCharset(ByteBuffer bytes) {
    Matcher declared =
        DECLARED.matcher(
            Encodings.name(bytes.slice(0, Math.min(bytes.limit(), DECLARATION_BYTES))));
    String name = declared.find() ? declared.group(1) : "utf-8";
    boolean found = name.matches("(?i)utf.*|.*ascii|iso-8859-1|latin-?1");
    return found || !Charset.isSupported(name) ? null : Charset.forName(name);
  }
}
