package dev.meshcache;

import dev.meshcache.internal.format.Document;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Primitives that are placed together. */
public final class Mesh implements Element {
  /** What is decoded only when it is asked for. */
  record Details(Metadata metadata, List<Float> weights) {}

  private final Document document;
  private final int index;
  private final List<Primitive> primitives;

  private @Nullable Details details;

  Mesh(Model model, int index, List<Primitive> primitives) {
    this.document = model.document();
    this.index = index;
    this.primitives = primitives;
  }

  @Override
  public Metadata metadata() {
    return details().metadata();
  }

  /** Returns this mesh's position in {@link Model#meshes()}. */
  public int index() {
    return index;
  }

  /** Returns the primitives in source order. */
  public List<Primitive> primitives() {
    return primitives;
  }

  /** Returns the default weight of each morph target, or none. */
  public List<Float> weights() {
    return details().weights();
  }

  private Details details() {
    Details known = details;
    if (known == null) {
      known = ModelDecoder.meshDetails(document, index);
      details = known;
    }
    return known;
  }

  MeshData toData() {
    return new MeshData(metadata(), primitives.stream().map(Primitive::toData).toList(), weights());
  }
}
