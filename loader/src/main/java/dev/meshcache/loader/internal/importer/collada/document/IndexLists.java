package dev.meshcache.loader.internal.importer.collada.document;

import dev.meshcache.loader.internal.importer.text.XmlTags;
import java.nio.ByteBuffer;

/** Steps through the {@code <p>} and {@code <h>} elements of a primitive. */
public final class IndexLists {
  private final Document document;
  private final ByteBuffer text;
  private final Element primitive;
  private final XmlTags tags;

  IndexLists(Document document, ByteBuffer text, Element primitive) {
    this.document = document;
    this.text = text;
    this.primitive = primitive;
    tags = new XmlTags(text.slice(primitive.from, primitive.to - primitive.from));
  }

  public boolean next() {
    while (tags.next()) {
      if (!tags.closes() && (tags.is("p") || tags.is("h"))) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the list is a hole in the polygon before it. */
  public boolean isHole() {
    return tags.is("h");
  }

  public Tokens tokens() {
    return new Tokens(document, text, primitive.from + tags.end(), primitive.to);
  }
}
