package dev.meshcache.jme;

import com.jme3.asset.AssetManager;
import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The images that an asset manager's models use, by content, so that equal ones are uploaded once.
 * An image belongs to one renderer, and so to one asset manager.
 */
final class Images {
  private static final Map<AssetManager, Images> ALL = new WeakHashMap<>();

  private final Map<Long, Known> inUse = new HashMap<>();
  private final ReferenceQueue<Image> collected = new ReferenceQueue<>();
  private volatile Gpu gpu = Gpu.UNKNOWN;

  private Images() {}

  static synchronized Images of(AssetManager assets) {
    Images images = ALL.get(assets);
    if (images == null) {
      images = new Images();
      ALL.put(assets, images);
    }
    return images;
  }

  Gpu gpu() {
    return gpu;
  }

  void setGpu(Gpu gpu) {
    this.gpu = gpu;
  }

  synchronized @Nullable Image find(long contentId, ColorSpace space) {
    Known known = inUse.get(key(contentId, space));
    return known == null ? null : known.get();
  }

  /** Returns the image to use: this one, unless another thread has added its equal meanwhile. */
  synchronized Image add(long contentId, Image image) {
    while (collected.poll() instanceof Known gone) {
      inUse.remove(gone.key, gone);
    }
    Image earlier = find(contentId, image.getColorSpace());
    if (earlier != null) {
      return earlier;
    }
    long key = key(contentId, image.getColorSpace());
    inUse.put(key, new Known(key, image, collected));
    return image;
  }

  // The engine keeps the colour space in the image, so one that is used both ways is made twice.
  private static long key(long contentId, ColorSpace space) {
    return space == ColorSpace.sRGB ? contentId : ~contentId;
  }

  private static final class Known extends WeakReference<Image> {
    final long key;

    Known(long key, Image image, ReferenceQueue<Image> collected) {
      super(image, collected);
      this.key = key;
    }
  }
}
