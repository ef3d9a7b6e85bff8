package dev.meshcache.loader.internal.importer.fbx.document;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A model, geometry, material, curve or the like, with what is connected to it. */
public final class FbxObject {
  /**
   * One end's view of a connection.
   *
   * @param property this object's property, or empty if the object as a whole is connected
   * @param otherProperty the same for the other object
   */
  public record Link(String property, FbxObject other, String otherProperty) {}

  private static final int LINK_BYTES = 64;

  private final FbxRecord record;
  private final String name;
  private final Properties properties;
  private final List<Link> inputs = new ArrayList<>(0);
  private final List<Link> outputs = new ArrayList<>(0);

  FbxObject(FbxRecord record, String name, Properties properties) {
    this.record = record;
    this.name = name;
    this.properties = properties;
  }

  static void connect(FbxObject from, String fromProperty, FbxObject to, String toProperty) {
    from.outputs.add(new Link(fromProperty, to, toProperty));
    to.inputs.add(new Link(toProperty, from, fromProperty));
  }

  public FbxRecord record() {
    return record;
  }

  public String name() {
    return name;
  }

  /** Returns the class, such as {@code Deformer}. */
  public String type() {
    return record.name();
  }

  /** Returns what the object is within its class, such as {@code Skin}. */
  public String kind() {
    return record.text(2);
  }

  public Properties properties() {
    return properties;
  }

  /** Returns what is connected to this object or to its properties, in the file's order. */
  public List<Link> inputs() {
    return inputs;
  }

  /** Returns what this object is connected to. */
  public List<Link> outputs() {
    return outputs;
  }

  /** Returns the objects of a class that are connected to this one as a whole, each once. */
  public List<FbxObject> parts(String type) {
    // An object that many others share is searched for each of them.
    record.spend((double) LINK_BYTES * inputs.size());
    Set<FbxObject> parts = new LinkedHashSet<>();
    for (Link link : inputs) {
      if (link.property.isEmpty() && link.other.type().equals(type)) {
        parts.add(link.other);
      }
    }
    return new ArrayList<>(parts);
  }

  public List<FbxObject> parts(String type, String kind) {
    List<FbxObject> parts = parts(type);
    parts.removeIf(part -> !part.kind().equals(kind));
    return parts;
  }
}
