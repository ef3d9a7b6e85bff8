package dev.meshcache.benchmarks.parsers;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetLoader;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.asset.plugins.ClasspathLocator;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.export.binary.BinaryImporter;
import com.jme3.material.MatParam;
import com.jme3.material.plugins.J3MLoader;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.plugins.gltf.BinLoader;
import com.jme3.scene.plugins.gltf.GlbLoader;
import com.jme3.scene.plugins.gltf.GltfLoader;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ColorSpace;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * jMonkeyEngine's glTF or {@code .j3o} loader, called directly so that nothing is cloned. The asset
 * manager keeps material definitions and external textures between reads.
 */
public final class JmeParser implements Parser {
  private final AssetManager assets = new DesktopAssetManager(false);
  private final Path root;
  private final @Nullable Path converted;

  /** With a folder of {@code converted} files, reads those in place of the sources. */
  public JmeParser(Path root, @Nullable Path converted) {
    this.root = root;
    this.converted = converted;
    assets.registerLocator(root.toString(), FileLocator.class);
    assets.registerLocator("/", ClasspathLocator.class);
    assets.registerLoader(J3MLoader.class, "j3m", "j3md");
    assets.registerLoader(EncodedImages.class, "png", "jpg", "jpeg", "webp", "ktx2");
    if (converted == null) {
      assets.registerLoader(BinLoader.class, "bin");
    }
  }

  @Override
  public Object read(String file) throws IOException {
    Path path = converted == null ? root.resolve(file) : converted.resolve(file + ".j3o");
    try (InputStream in = new BufferedInputStream(Files.newInputStream(path), 1 << 16)) {
      AssetInfo source =
          new AssetInfo(assets, new ModelKey(file)) {
            @Override
            public InputStream openStream() {
              return in;
            }
          };
      if (converted != null) {
        BinaryImporter importer = new BinaryImporter();
        importer.setAssetManager(assets);
        return importer.load(in);
      }
      return file.endsWith(".glb") ? new GlbLoader().load(source) : new GltfLoader().load(source);
    }
  }

  /** Reads a source, and saves it below a folder as {@code .j3o}, with collision trees if asked. */
  public void convert(String file, Path folder, boolean trees) throws IOException {
    Spatial model = (Spatial) read(file);
    if (trees) {
      solids(model).forEach(geometry -> geometry.getMesh().createCollisionData());
    }
    for (Geometry geometry : geometries(model)) {
      for (MatParam parameter : geometry.getMaterial().getParams()) {
        // Only a texture without a key is saved with its image.
        if (parameter.getValue() instanceof Texture texture
            && texture.getKey() != null
            && !Files.isRegularFile(root.resolve(texture.getKey().getName()))) {
          texture.setKey(null);
        }
      }
    }
    Path target = folder.resolve(file + ".j3o");
    Files.createDirectories(target.getParent());
    new BinaryExporter().save(model, target.toFile());
  }

  @Override
  public void collect(Object model, Triangles triangles) {
    for (Geometry geometry : geometries((Spatial) model)) {
      Mesh mesh = geometry.getMesh();
      int mode =
          switch (mesh.getMode()) {
            case Triangles -> Triangles.LIST;
            case TriangleStrip -> Triangles.STRIP;
            case TriangleFan -> Triangles.FAN;
            default -> 0;
          };
      boolean indexed = mesh.getIndexBuffer() != null;
      triangles.add(
          mode,
          indexed ? mesh.getIndexBuffer().size() : mesh.getVertexCount(),
          corner -> indexed ? mesh.getIndexBuffer().get(corner) : corner,
          mesh.getFloatBuffer(VertexBuffer.Type.Position)::get);
    }
  }

  /** Returns the geometries that are made of triangles. */
  public static List<Geometry> solids(Spatial model) {
    return geometries(model).stream()
        .filter(geometry -> geometry.getMesh().getMode().name().startsWith("Triangle"))
        .toList();
  }

  private static List<Geometry> geometries(Spatial model) {
    List<Geometry> all = new ArrayList<>();
    model.depthFirstTraversal(
        spatial -> {
          if (spatial instanceof Geometry geometry) {
            all.add(geometry);
          }
        });
    return all;
  }

  /** Passes an image's bytes on undecoded, as the other parsers do. */
  public static final class EncodedImages implements AssetLoader {
    @Override
    public Object load(AssetInfo source) throws IOException {
      try (InputStream in = source.openStream()) {
        byte[] bytes = in.readAllBytes();
        ByteBuffer data = ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
        return new Image(Image.Format.Luminance8, bytes.length, 1, data, ColorSpace.Linear);
      }
    }
  }
}
