package dev.meshcache.gdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One state of a model's file, in libGDX's classes. It is converted on any thread and then uploaded
 * on the render thread. Before its upload it may be disposed on any thread, or just dropped.
 */
final class Revision implements Disposable {
  private final Application app;
  private final String name;
  private final dev.meshcache.Model source;
  private final Source.@Nullable Changes changes;
  private final Model content = new Model();
  private final Uploads uploads;
  private final Set<Node> copies =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private boolean replaced;

  Revision(
      Application app, String name, dev.meshcache.Model source, Source.@Nullable Changes changes) {
    this.app = app;
    this.name = name;
    this.source = source;
    this.changes = changes;
    this.uploads = new Uploads(SharedObjects.of(app));
    try {
      Materials materials = new Materials(name, source, uploads, content.materials);
      SceneGraph graph = new SceneGraph(this, content.nodes);
      Parts parts = new Parts(source, graph, materials, uploads, content.meshParts);
      source.scene().traverse(parts);
      if (!source.animations().isEmpty()) {
        new Clips(source, graph).addTo(content.animations);
      }
      content.calculateTransforms();
    } catch (RuntimeException e) {
      throw abandon(e);
    }
  }

  /** Converts a later state of the same file. */
  Revision next(dev.meshcache.Model saved) {
    return new Revision(app, name, saved, changes);
  }

  void upload() {
    try {
      uploads.run(content.meshes);
    } catch (RuntimeException e) {
      throw abandon(e);
    }
  }

  private GdxRuntimeException abandon(RuntimeException cause) {
    uploads.dispose();
    return new GdxRuntimeException(name + ": " + cause.getMessage(), cause);
  }

  Application app() {
    return app;
  }

  String name() {
    return name;
  }

  dev.meshcache.Model source() {
    return source;
  }

  Source.@Nullable Changes changes() {
    return changes;
  }

  Model content() {
    return content;
  }

  boolean isReplaced() {
    return replaced;
  }

  void markReplaced() {
    replaced = true;
  }

  /** Notes a node of an instance, which may go on drawing this revision after a reload. */
  void addCopy(Node copy) {
    if (changes != null) {
      copies.add(copy);
    }
  }

  void removeCopy(Node copy) {
    copies.remove(copy);
  }

  boolean hasCopies() {
    return !copies.isEmpty();
  }

  @Override
  public void dispose() {
    uploads.dispose();
  }
}
