package dev.meshcache.loader.internal.texture;

import dev.meshcache.Image;
import dev.meshcache.Material;
import dev.meshcache.ModelData;
import dev.meshcache.Texture;
import dev.meshcache.internal.image.ImageHeader;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.transform.ExtensionLists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each image one use. An image that is used in a second way is added again at the end, with a
 * texture for it, so the positions of the source's own images and textures stay.
 */
public final class TextureUses {
  /**
   * A model whose textures each name one image.
   *
   * @param uses of each image
   * @param files for each image, the source's image whose file it shows: its own, the one that it
   *     repeats, or for a fallback that no texture needs the one that stands in its place
   * @param untouched the images that must stay files
   */
  public record Split(
      ModelData model, List<TextureUse> uses, List<Integer> files, Set<Integer> untouched) {}

  private record Used(int index, TextureUse use) {}

  /** Nothing says how such an image is read, and most are pictures. */
  private static final TextureUse UNKNOWN =
      new TextureUse(TextureUse.Content.COLOR, TextureUse.Alpha.BLEND);

  /** These keep IDs, properties or light in images, which filtering and blocks would destroy. */
  private static final Set<String> EXACT_READERS =
      Set.of("EXT_mesh_features", "EXT_structural_metadata", "EXT_lights_image_based");

  private final ModelData source;
  private final List<Image> images;
  private final List<Texture> textures = new ArrayList<>();
  private final List<Integer> files = new ArrayList<>();
  private final Map<Integer, TextureUse> uses = new HashMap<>();
  private final Map<Integer, Boolean> alphas = new HashMap<>();
  // By fallback image, a texture that has passed it over.
  private final Map<Integer, Integer> passedOver = new HashMap<>();
  private final List<Integer> chosen = new ArrayList<>();
  private final Set<Integer> usedTextures = new HashSet<>();
  private final Map<Used, Integer> imageCopies = new HashMap<>();
  private final Map<Used, Integer> textureCopies = new HashMap<>();

  private TextureUses(ModelData source) {
    this.source = source;
    this.images = new ArrayList<>(source.images());
    for (int i = 0; i < images.size(); i++) {
      files.add(i);
    }
  }

  /** Returns whether one of these extensions lets a texture offer more than one image. */
  public static boolean hasAlternatives(List<String> extensions) {
    return extensions.stream().anyMatch(TextureSources::isResolved);
  }

  public static Split split(ModelData data) {
    return split(data, Set.of());
  }

  /** A texture passes over the {@code broken} images if it offers another. */
  static Split split(ModelData data, Set<Integer> broken) {
    return new TextureUses(data).split(broken);
  }

  private Split split(Set<Integer> broken) {
    source.textures().forEach(texture -> chooseImage(texture, broken));
    int count = textures.size();
    List<Material> materials =
        source.materials().stream()
            .map(it -> MaterialSlots.assign(it, count, this::textureFor))
            .toList();
    Set<Integer> untouched = new HashSet<>();
    if (!Collections.disjoint(source.extensionsUsed(), EXACT_READERS)) {
      files.stream().filter(image -> !uses.containsKey(image)).forEach(untouched::add);
    }
    for (Material material : materials) {
      MaterialSlots.otherDataMaps(material, count)
          .forEach(texture -> assume(chosen.get(texture), MaterialSlots.DATA_WITH_ALPHA));
    }
    chosen.forEach(image -> assume(image, UNKNOWN));
    List<TextureUse> all = new ArrayList<>();
    for (int i = 0; i < images.size(); i++) {
      boolean own =
          uses.containsKey(i)
              || untouched.contains(i)
              || broken.contains(i)
              || images.get(i).byteSize() == 0;
      Integer texture = own ? null : passedOver.get(i);
      int shown = texture == null ? i : textures.get(texture).image();
      files.set(i, files.get(shown));
      all.add(uses.containsKey(shown) ? uses.get(shown) : fitted(i, UNKNOWN));
    }
    ModelData model =
        ExtensionLists.without(source, TextureSources::isResolved)
            .materials(materials)
            .textures(textures)
            .images(images)
            .build();
    return new Split(model, all, files, untouched);
  }

  /** Gives an image this use, unless a slot has given it one. */
  private void assume(int image, TextureUse use) {
    if (image >= 0) {
      uses.computeIfAbsent(image, unused -> fitted(image, use));
    }
  }

  private void chooseImage(Texture texture, Set<Integer> broken) {
    List<Integer> offered = TextureSources.of(texture, source.images().size());
    int image =
        offered.stream()
            .filter(it -> !broken.contains(it) && images.get(it).byteSize() > 0)
            .findFirst()
            .orElse(offered.isEmpty() ? -1 : offered.get(offered.size() - 1));
    offered.forEach(other -> passedOver.putIfAbsent(other, textures.size()));
    chosen.add(image);
    textures.add(TextureSources.with(texture, image));
  }

  private int textureFor(int texture, TextureUse wanted) {
    int image = chosen.get(texture);
    if (image < 0 || images.get(image).byteSize() == 0) {
      return texture;
    }
    TextureUse use = fitted(image, wanted);
    return textureCopies.computeIfAbsent(
        new Used(texture, use),
        first -> {
          Texture made = TextureSources.with(textures.get(texture), imageFor(image, use));
          if (usedTextures.add(texture)) {
            textures.set(texture, made);
            return texture;
          }
          textures.add(made);
          return textures.size() - 1;
        });
  }

  private int imageFor(int image, TextureUse use) {
    return imageCopies.computeIfAbsent(
        new Used(image, use),
        first -> {
          if (uses.putIfAbsent(image, use) == null) {
            return image;
          }
          uses.put(images.size(), use);
          images.add(images.get(image));
          files.add(image);
          return images.size() - 1;
        });
  }

  /** Uses that differ only in an alpha that the file lacks are one. */
  private TextureUse fitted(int image, TextureUse use) {
    boolean alpha =
        alphas.computeIfAbsent(image, it -> ImageHeader.of(images.get(it).bytes()).mayHaveAlpha());
    return alpha ? use : new TextureUse(use.content(), TextureUse.Alpha.UNUSED);
  }
}
