package dev.meshcache;

import dev.meshcache.internal.format.AttachmentItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.RecordInfo;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.format.TreeItem;
import dev.meshcache.internal.store.layout.Entry;
import dev.meshcache.internal.store.layout.Link;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Walks every use that a model makes of its records. */
final class RecordWalk {
  private interface Visitor {
    void visit(String kind, RecordView record, ComponentType type);
  }

  private RecordWalk() {}

  /** Lists the description, then each stream, image and texture once. Decompresses nothing. */
  static List<RecordInfo> list(Model model) {
    Map<Long, String> kinds = new HashMap<>();
    walk(model, (kind, record, type) -> kinds.putIfAbsent(record.contentId(), kind));
    Document document = model.document();
    Entry entry = document.entry();
    int size = entry.documentLength();
    List<RecordInfo> records = new ArrayList<>();
    records.add(new RecordInfo(RecordInfo.DESCRIPTION, entry.documentHash(), size, size));
    for (int i = 0; i < entry.recordCount(); i++) {
      RecordView record = document.record(i);
      String kind = kinds.getOrDefault(record.contentId(), RecordInfo.DESCRIPTION);
      records.add(new RecordInfo(kind, record.contentId(), entry.recordLength(i), record.length()));
    }
    for (Link link : entry.links()) {
      Pixels pixels = new Pixels(Objects.requireNonNull(link.target()));
      int description = pixels.entry().documentLength();
      records.add(new RecordInfo(RecordInfo.IMAGE, link.hash(), description, description));
      long levels = pixels.item().record().contentId();
      records.add(
          new RecordInfo(
              RecordInfo.IMAGE, levels, pixels.entry().recordLength(0), pixels.byteSize()));
    }
    return records;
  }

  /** Decodes the compressed streams, and makes the views that copying the plain ones needs. */
  static void prepare(Model model) {
    walk(
        model,
        (kind, record, type) -> {
          switch (type) {
            case UNSIGNED_SHORT, UNSIGNED_INT -> record.prepareIndices(type.bytes());
            default -> record.prepareElements(type == ComponentType.FLOAT);
          }
        });
  }

  private static void walk(Model model, Visitor visitor) {
    for (Mesh mesh : model.meshes()) {
      for (Primitive primitive : mesh.primitives()) {
        walk(primitive.geometry(), visitor);
        primitive.geometry().lods().forEach(lod -> walk(lod.geometry(), visitor));
      }
    }
    for (Skin skin : model.skins()) {
      Attribute matrices = skin.inverseBindMatrices();
      if (matrices != null) {
        visit(RecordInfo.SKIN, matrices, visitor);
      }
    }
    for (Animation animation : model.animations()) {
      for (Animation.Keyframes keys : animation.samplers()) {
        visit(RecordInfo.ANIMATION, keys.input(), visitor);
        visit(RecordInfo.ANIMATION, keys.output(), visitor);
      }
    }
    for (Node node : model.nodes()) {
      node.instances().forEach(attribute -> visit(RecordInfo.INSTANCES, attribute, visitor));
    }
    for (int i = 0; i < model.document().count(Document.TREES); i++) {
      TreeItem tree = TreeItem.read(model.document().item(Document.TREES, i));
      visitor.visit(RecordInfo.TREE, tree.record(), ComponentType.BYTE);
    }
    for (AttachmentItem attachment : model.attachments()) {
      visitor.visit(RecordInfo.ATTACHMENT, attachment.record(), ComponentType.BYTE);
    }
    for (Image image : model.images()) {
      visitor.visit(RecordInfo.IMAGE, image.record(), ComponentType.BYTE);
      Pixels pixels = image.pixels();
      if (pixels != null) {
        visitor.visit(RecordInfo.IMAGE, pixels.item().record(), ComponentType.BYTE);
      }
    }
  }

  private static void walk(Geometry geometry, Visitor visitor) {
    if (geometry.isIndexed()) {
      ComponentType type = ComponentType.fromGl(geometry.indexType().glConstant());
      visitor.visit(RecordInfo.INDICES, geometry.indexRecord(), type);
    }
    geometry.attributes().forEach(attribute -> visit(attribute.name(), attribute, visitor));
    for (MorphTarget target : geometry.morphTargets()) {
      target.attributes().forEach(attribute -> visit(RecordInfo.MORPH, attribute, visitor));
    }
  }

  private static void visit(String kind, Attribute attribute, Visitor visitor) {
    // Only floats are copied through a typed view.
    boolean floats = attribute.componentType() == ComponentType.FLOAT;
    visitor.visit(kind, attribute.record(), floats ? ComponentType.FLOAT : ComponentType.BYTE);
  }
}
