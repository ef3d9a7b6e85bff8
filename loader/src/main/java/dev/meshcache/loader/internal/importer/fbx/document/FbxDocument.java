package dev.meshcache.loader.internal.importer.fbx.document;

import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed FBX file: its settings, and its objects with their connections. */
public final class FbxDocument {
  private static final int OLDEST_VERSION = 7100;
  private static final int OBJECT_BYTES = 512;
  private static final double TICKS_PER_SECOND = 46_186_158_000.0;

  /** What files use that say so in their header, as of the SDK of 2019.5. */
  private static final double NEW_TICKS_PER_SECOND = 141_120_000.0;

  private static final int OLD_TIME_CODE = 127;

  private final SourceFiles source;
  private final ParserBudget budget;
  private final Syntax syntax;
  private final FbxRecord file;
  private final int version;
  private final FbxObject root;
  private final Properties settings;
  private final Map<String, Properties> templates = new HashMap<>();
  private final Map<String, List<FbxObject>> byType = new HashMap<>();

  /**
   * Parses a file of either syntax.
   *
   * @throws IllegalArgumentException if it is damaged, too old or past a limit
   */
  public FbxDocument(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    budget = new ParserBudget(source);
    syntax =
        BinarySyntax.recognises(bytes)
            ? new BinarySyntax(source, budget, bytes)
            : new TextSyntax(source, budget, bytes);
    refuseOld(syntax.version());
    file = syntax.parse();
    version = syntax.version();
    refuseOld(version);
    if (version == 0) {
      throw new IllegalArgumentException(
          "states no FBX version: it is not FBX, or is older than 7.1 and must be exported again");
    }
    if (!file.has("Objects")) {
      throw new IllegalArgumentException("is cut short or is not FBX: it has no record Objects");
    }
    FbxRecord none = new FbxRecord(syntax, "Model", 0);
    root = new FbxObject(none, "RootNode", new Properties(none, null));
    settings = new Properties(file.child("GlobalSettings"), null);
    readTemplates();
    connect(readObjects());
  }

  public SourceFiles source() {
    return source;
  }

  public ParserBudget budget() {
    return budget;
  }

  /** Returns zeroed memory, which is paid for and need not be on the heap. */
  public ByteBuffer allocate(long bytes) {
    return syntax.allocate(bytes);
  }

  /** Returns the model that holds the scene, which has no record of its own. */
  public FbxObject root() {
    return root;
  }

  /** Returns the objects of a class, in the file's order. */
  public List<FbxObject> objects(String type) {
    return byType.getOrDefault(type, List.of());
  }

  public Properties settings() {
    return settings;
  }

  /** Returns the records that summed up each animation before stacks did, and are still written. */
  public List<FbxRecord> takes() {
    return file.child("Takes").children();
  }

  public boolean isFromBlender() {
    return file.child("FBXHeaderExtension").child("Creator").text(0).startsWith("Blender");
  }

  public double ticksPerSecond() {
    FbxRecord header = file.child("FBXHeaderExtension");
    FbxRecord flags = header.child("OtherFlags");
    boolean stated =
        header.child("FBXHeaderVersion").integer(0, 0) >= 1004 && flags.has("TCDefinition");
    boolean old =
        stated ? flags.child("TCDefinition").integer(0, 0) == OLD_TIME_CODE : version < 8000;
    return old ? TICKS_PER_SECOND : NEW_TICKS_PER_SECOND;
  }

  private static void refuseOld(int version) {
    if (version > 0 && version < OLDEST_VERSION) {
      throw new IllegalArgumentException(
          "is FBX "
              + version / 1000
              + "."
              + version / 100 % 10
              + " (version "
              + version
              + "), but only 7.1 and later can be read; export it again as FBX 2011 or later,"
              + " or convert it with Autodesk's FBX Converter");
    }
  }

  private void readTemplates() {
    for (FbxRecord type : file.child("Definitions").children()) {
      for (FbxRecord template : type.children()) {
        if (template.name().equals("PropertyTemplate")) {
          Properties properties = new Properties(template, null);
          // Cameras, lights and bones are all attributes, and the template suits only one of them.
          String name = template.text(0);
          String kind = name.contains("Fbx") ? name.substring(name.indexOf("Fbx") + 3) : name;
          templates.putIfAbsent(templateKey(type.text(0), kind), properties);
        }
      }
    }
  }

  private static String templateKey(String type, String kind) {
    return type.equals("NodeAttribute") ? type + ":" + kind : type;
  }

  private Map<Long, FbxObject> readObjects() {
    Map<Long, FbxObject> byId = new HashMap<>();
    long rootId = file.child("Documents").child("Document").child("RootNode").integer(0, 0);
    if (rootId == 0) {
      byId.put(rootId, root);
    }
    for (FbxRecord record : file.child("Objects").children()) {
      long id = record.integer(0, 0);
      if (Double.isNaN(record.number(0, Double.NaN))) {
        continue;
      }
      budget.spend(OBJECT_BYTES);
      Properties template = templates.get(templateKey(record.name(), record.text(2)));
      FbxObject object =
          new FbxObject(record, name(record.text(1)), new Properties(record, template));
      FbxObject first = byId.putIfAbsent(id, object);
      if (first != null) {
        source.warn(
            "\"" + object.name() + "\" has the ID of \"" + first.name() + "\", and is left out");
        continue;
      }
      List<FbxObject> ofType = byType.computeIfAbsent(record.name(), type -> new ArrayList<>());
      ofType.add(object);
      LimitChecks.count(source, ofType.size(), "objects of one class");
    }
    // Zero is the root unless the document names another, and an object has taken it.
    byId.putIfAbsent(rootId, root);
    byId.putIfAbsent(0L, root);
    return byId;
  }

  /** The class comes after the name in a binary file, and before it in a text. */
  private static String name(String qualified) {
    int after = qualified.indexOf("\0\1");
    int before = qualified.indexOf("::");
    return after >= 0
        ? qualified.substring(0, after)
        : qualified.substring(before < 0 ? 0 : before + 2);
  }

  /** A connection's first word says for each end whether a property's name follows its ID. */
  private void connect(Map<Long, FbxObject> byId) {
    for (FbxRecord link : file.child("Connections").children()) {
      String ends = link.text(0);
      int second = ends.startsWith("P") ? 3 : 2;
      FbxObject from = object(byId, link, 1);
      FbxObject to = object(byId, link, second);
      if (from != null && to != null && mayConnect(from, to)) {
        FbxObject.connect(
            from,
            ends.startsWith("P") ? link.text(2) : "",
            to,
            ends.endsWith("P") ? link.text(second + 1) : "");
      }
    }
  }

  /** The root may be a bone or a parent. Some writers connect all their objects to it. */
  private boolean mayConnect(FbxObject from, FbxObject to) {
    return from == root ? to.type().equals("Deformer") : to != root || from.type().equals("Model");
  }

  private static @Nullable FbxObject object(Map<Long, FbxObject> byId, FbxRecord link, int index) {
    return Double.isNaN(link.number(index, Double.NaN)) ? null : byId.get(link.integer(index, 0));
  }
}
