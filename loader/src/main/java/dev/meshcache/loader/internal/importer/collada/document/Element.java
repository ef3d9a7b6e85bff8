package dev.meshcache.loader.internal.importer.collada.document;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An XML element. Its text stays in the file until it is asked for. */
public final class Element {
  /** Stands for an element that is not there: it has no name, attribute, child or text. */
  public static final Element NONE = new Element("", null, new String[0], 0);

  final int from;
  int to;

  private final String tag;
  private final @Nullable Element parent;

  /** Keys and values in turn. */
  private final String[] attributes;

  private List<Element> children = List.of();

  Element(String tag, @Nullable Element parent, String[] attributes, int from) {
    this.tag = tag;
    this.parent = parent;
    this.attributes = attributes;
    this.from = from;
    this.to = from;
  }

  void add(Element child) {
    if (children.isEmpty()) {
      children = new ArrayList<>(2);
    }
    children.add(child);
  }

  public boolean exists() {
    return !tag.isEmpty();
  }

  public String tag() {
    return tag;
  }

  public boolean is(String name) {
    return tag.equals(name);
  }

  public Element parent() {
    return parent == null ? NONE : parent;
  }

  /** Returns an attribute, or an empty string. */
  public String get(String key) {
    for (int i = 0; i < attributes.length; i += 2) {
      if (attributes[i].equals(key)) {
        return attributes[i + 1];
      }
    }
    return "";
  }

  /** Returns what people know the element by: its name, or else its ID or scoped ID. */
  public String name() {
    return !get("name").isEmpty() ? get("name") : !get("id").isEmpty() ? get("id") : get("sid");
  }

  public List<Element> children() {
    return children;
  }

  public List<Element> children(String name) {
    List<Element> found = new ArrayList<>();
    for (Element child : children) {
      if (child.is(name)) {
        found.add(child);
      }
    }
    return found;
  }

  public Element child(String name) {
    for (Element child : children) {
      if (child.is(name)) {
        return child;
      }
    }
    return NONE;
  }

  /** Returns the {@code <input>} child with this semantic. */
  public Element input(String semantic) {
    for (Element child : children) {
      if (child.is("input") && child.get("semantic").equals(semantic)) {
        return child;
      }
    }
    return NONE;
  }

  public Element or(Element other) {
    return exists() ? this : other;
  }
}
