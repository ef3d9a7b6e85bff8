package dev.meshcache.gdx;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.Texture.TextureWrap;
import com.badlogic.gdx.graphics.g3d.Attribute;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import dev.meshcache.Geometry;
import dev.meshcache.Image;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The meshes and textures that one revision needs: gathered and prepared on any thread, and then
 * uploaded, or shared, on the render thread. Only {@link #run} takes anything of the GPU's.
 */
final class Uploads implements Disposable {
  private record MeshUser(MeshPart part, int chunk) {}

  private record WantedMeshes(List<Chunk> chunks, List<MeshUser> users) {}

  private record WantedTexture(Levels levels, List<TextureDescriptor<Texture>> users) {}

  private record Setting(Material material, Attribute attribute) {}

  private final SharedObjects shared;
  private final List<Setting> settings = new ArrayList<>();
  private final Map<MeshKey, WantedMeshes> meshes = new LinkedHashMap<>();
  private final Map<Long, WantedTexture> textures = new LinkedHashMap<>();
  private final List<MeshKey> heldMeshes = new ArrayList<>();
  private final List<Long> heldTextures = new ArrayList<>();

  Uploads(SharedObjects shared) {
    this.shared = shared;
  }

  /** Returns the geometry as libGDX can draw it. Call it once for a key. */
  List<Chunk> chunks(MeshKey key, Geometry geometry) {
    GpuMeshes uploaded = shared.meshes().peek(key);
    List<Chunk> chunks = uploaded != null ? uploaded.chunks() : Chunker.split(geometry, key);
    meshes.put(key, new WantedMeshes(chunks, new ArrayList<>()));
    return chunks;
  }

  /** Has the upload give a part the mesh of one of the key's chunks. */
  void giveMesh(MeshPart part, MeshKey key, int chunk) {
    requireNonNull(meshes.get(key)).users().add(new MeshUser(part, chunk));
  }

  /** Has the upload give a descriptor the image's texture. Throws if it cannot be decoded. */
  void giveTexture(TextureDescriptor<Texture> descriptor, Image image) {
    WantedTexture wanted = textures.get(image.contentId());
    if (wanted == null) {
      wanted = new WantedTexture(Levels.of(image), new ArrayList<>());
      if (shared.textures().peek(image.contentId()) == null) {
        wanted.levels().prepare();
      }
      textures.put(image.contentId(), wanted);
    }
    wanted.users().add(descriptor);
  }

  /**
   * Has the upload set an attribute. A material sorts them with libGDX's one sorter, which would
   * break a batch that is sorting on the render thread.
   */
  void giveAttribute(Material material, Attribute attribute) {
    settings.add(new Setting(material, attribute));
  }

  /** Uploads what is not on the GPU yet, and lists the meshes. Dispose this if it throws. */
  void run(Array<Mesh> all) {
    for (Map.Entry<Long, WantedTexture> entry : textures.entrySet()) {
      WantedTexture wanted = entry.getValue();
      Texture texture = shared.textures().acquire(entry.getKey());
      if (texture == null) {
        texture = shared.textures().add(entry.getKey(), upload(wanted.levels()));
      }
      heldTextures.add(entry.getKey());
      for (TextureDescriptor<Texture> descriptor : wanted.users()) {
        descriptor.texture = texture;
      }
    }
    for (Map.Entry<MeshKey, WantedMeshes> entry : meshes.entrySet()) {
      WantedMeshes wanted = entry.getValue();
      GpuMeshes held = shared.meshes().acquire(entry.getKey());
      if (held == null) {
        held = shared.meshes().add(entry.getKey(), new GpuMeshes(wanted.chunks()));
      }
      List<Mesh> uploaded = held.meshes();
      heldMeshes.add(entry.getKey());
      all.addAll(uploaded.toArray(new Mesh[0]));
      for (MeshUser user : wanted.users()) {
        user.part().mesh = uploaded.get(user.chunk());
      }
    }
    for (Setting setting : settings) {
      setting.material().set(setting.attribute());
    }
    dropPrepared();
  }

  private static Texture upload(Levels levels) {
    if (!levels.isPrepared()) {
      // Its last user was unloaded after this model had found it on the GPU.
      levels.prepare();
    }
    levels.checkGpu();
    Texture texture = new Texture(levels);
    texture.setFilter(TextureFilter.MipMapLinearLinear, TextureFilter.Linear);
    texture.setWrap(TextureWrap.Repeat, TextureWrap.Repeat);
    return texture;
  }

  private void dropPrepared() {
    for (WantedTexture wanted : textures.values()) {
      wanted.levels().discard();
    }
    textures.clear();
    meshes.clear();
    settings.clear();
  }

  @Override
  public void dispose() {
    dropPrepared();
    heldMeshes.forEach(shared.meshes()::release);
    heldMeshes.clear();
    heldTextures.forEach(shared.textures()::release);
    heldTextures.clear();
  }
}
