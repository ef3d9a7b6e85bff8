package dev.meshcache.gdx;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.graphics.Texture;
import java.util.Map;
import java.util.WeakHashMap;

/** What the models of one application have on the GPU, whichever manager loaded them. */
record SharedObjects(Shared<MeshKey, GpuMeshes> meshes, Shared<Long, Texture> textures) {
  private static final Map<Application, SharedObjects> ALL = new WeakHashMap<>();

  static synchronized SharedObjects of(Application app) {
    SharedObjects objects = ALL.get(app);
    if (objects == null) {
      objects = new SharedObjects(new Shared<>(), new Shared<>());
      ALL.put(app, objects);
    }
    return objects;
  }
}
