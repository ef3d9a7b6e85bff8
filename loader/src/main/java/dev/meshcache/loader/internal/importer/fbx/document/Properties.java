package dev.meshcache.loader.internal.importer.fbx.document;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * An object's properties, with those of its class's template behind them. Each is a record of a
 * name, a type, a label, flags and values.
 */
public final class Properties {
  public static final int TYPE = 1;
  public static final int FLAGS = 3;
  public static final int FIRST_VALUE = 4;

  private static final int PROPERTY_BYTES = 64;

  private final FbxRecord owner;
  private final @Nullable Properties template;
  private @Nullable Map<String, FbxRecord> byName;

  Properties(FbxRecord owner, @Nullable Properties template) {
    this.owner = owner;
    this.template = template;
  }

  /** Returns the properties that the object itself states, in the file's order. */
  public Collection<FbxRecord> own() {
    owner.spend((double) PROPERTY_BYTES * byName().size());
    return byName().values();
  }

  /** Returns whether the object itself states a property. */
  public boolean states(String name) {
    return byName().containsKey(name);
  }

  public @Nullable FbxRecord find(String name) {
    FbxRecord own = byName().get(name);
    return own != null || template == null ? own : template.find(name);
  }

  public double number(String name, double absent) {
    FbxRecord property = find(name);
    return property == null ? absent : property.number(FIRST_VALUE, absent);
  }

  public long integer(String name, long absent) {
    FbxRecord property = find(name);
    return property == null ? absent : property.integer(FIRST_VALUE, absent);
  }

  public String text(String name) {
    FbxRecord property = find(name);
    return property == null ? "" : property.text(FIRST_VALUE);
  }

  /** Returns a new vector, with {@code absent} for each component that is not given. */
  public Vector3d vector(String name, double absent) {
    FbxRecord property = find(name);
    return property == null
        ? new Vector3d(absent)
        : new Vector3d(
            property.number(FIRST_VALUE, absent),
            property.number(FIRST_VALUE + 1, absent),
            property.number(FIRST_VALUE + 2, absent));
  }

  private Map<String, FbxRecord> byName() {
    if (byName == null) {
      byName = new LinkedHashMap<>();
      for (FbxRecord property : owner.child("Properties70").children()) {
        byName.put(property.text(0), property);
      }
    }
    return byName;
  }
}
