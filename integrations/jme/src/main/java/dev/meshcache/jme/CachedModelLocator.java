package dev.meshcache.jme;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetLocator;
import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.asset.plugins.FileLocator;
import java.io.File;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files of a registered folder while it exists, and the models of packs. It is public for
 * the asset manager, which makes its own locators: call {@link CachedModelLoader#register} instead.
 */
public final class CachedModelLocator implements AssetLocator {
  /** The root path for stores, which have no folder. */
  static final String NO_FOLDER = "";

  private String folder = NO_FOLDER;

  /** For the asset manager. */
  public CachedModelLocator() {}

  /** Sets the folder. The asset manager calls this. */
  @Override
  public void setRootPath(String rootPath) {
    folder = rootPath;
  }

  /** Returns the asset, or null if it is not here. The asset manager calls this. */
  @Override
  @SuppressWarnings("rawtypes") // The engine's signature.
  public @Nullable AssetInfo locate(AssetManager assets, AssetKey key) {
    // A file locator fails without its folder, so the manager cannot be given one.
    if (!folder.equals(NO_FOLDER) && new File(folder, key.getName()).isFile()) {
      FileLocator files = new FileLocator();
      files.setRootPath(folder);
      return files.locate(assets, key);
    }
    // A game may have given the loader further extensions, for importers of its own.
    boolean model = key instanceof ModelKey || Sources.EXTENSIONS.contains(key.getExtension());
    Source source = model ? Sources.find(assets, key) : null;
    // Another folder's file is left to that folder's locator, which can open it.
    return source != null && source.locatorRoot().equals(folder) ? new Packed(assets, key) : null;
  }

  private static final class Packed extends AssetInfo {
    Packed(AssetManager assets, AssetKey<?> key) {
      super(assets, key);
    }

    @Override
    public InputStream openStream() {
      throw new AssetLoadException(
          key.getName() + " is a cached model, which only loadModel reads");
    }
  }
}
