package dev.meshcache.loader;

import static java.util.Objects.requireNonNull;

import dev.meshcache.Compression;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.loader.internal.freshness.KeySuffix;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.loader.internal.texture.encode.TextureEncoder;
import dev.meshcache.loader.internal.transform.GenerateLods;
import dev.meshcache.loader.internal.transform.GenerateTangents;
import dev.meshcache.loader.internal.transform.GeometryOnly;
import dev.meshcache.loader.internal.transform.Optimize;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What is done to a model between its import and the store. Immutable. Each set of options has its
 * own entries in a store. Every method is cheap, and the getters suit a frame thread.
 *
 * <p>Whatever the order of the calls, the steps run in this one: tangents, geometry only, no
 * images, attributes, quantize, float triangles, optimize, split, levels of detail, narrow, the
 * cache's {@linkplain Processor processors}, compression, textures, ray trees.
 */
public final class ImportOptions {
  /** Changes nothing: models are exact and zero-copy. */
  public static final ImportOptions DEFAULT =
      new ImportOptions(Compression.NONE, 0, List.of(), List.of(), null, 0);

  // Raise this whenever a step would give other output for the same input.
  private static final String VERSION = "1";

  private static final int NARROW = 1;
  private static final int OPTIMIZE = 1 << 1;
  private static final int QUANTIZE = 1 << 2;
  private static final int SPLIT_16 = 1 << 3;
  private static final int FLOAT_TRIANGLES = 1 << 4;
  private static final int GEOMETRY_ONLY = 1 << 5;
  private static final int NO_IMAGES = 1 << 6;
  private static final int RAYCAST = 1 << 7;
  private static final int TANGENTS = 1 << 8;
  private static final int MAX_LODS = 16;
  private static final double RATIO_STEPS = 1e6;

  private final Compression compression;
  private final int steps;
  private final List<Double> lods;
  private final List<String> attributes;
  // Null for SOURCE, which spares a fresh JVM the class.
  private final @Nullable TextureTarget textures;
  private final int maxTextureSize;
  private final String keySuffix;

  private ImportOptions(
      Compression compression,
      int steps,
      List<Double> lods,
      List<String> attributes,
      @Nullable TextureTarget textures,
      int maxTextureSize) {
    this.compression = requireNonNull(compression, "compression");
    this.steps = steps;
    this.lods = lods;
    this.attributes = attributes;
    this.textures = textures;
    this.maxTextureSize = maxTextureSize;
    this.keySuffix = spell();
  }

  /** Returns which streams are stored compressed. */
  public Compression compression() {
    return compression;
  }

  /** Returns these options with other streams stored compressed. Exact. */
  public ImportOptions withCompression(Compression compression) {
    return new ImportOptions(compression, steps, lods, attributes, textures, maxTextureSize);
  }

  /** Returns whether 32-bit indices are stored in 16 bits where they fit. */
  public boolean narrow() {
    return has(NARROW);
  }

  /**
   * Returns these options with or without storing 32-bit indices in 16 bits where the largest is at
   * most 65,534. Exact.
   */
  public ImportOptions withNarrow(boolean narrow) {
    return with(NARROW, narrow);
  }

  /** Returns whether vertices are welded and triangles reordered for the GPU. */
  public boolean optimize() {
    return has(OPTIMIZE);
  }

  /**
   * Returns these options with or without welding equal vertices and then ordering triangles for
   * the vertex cache and overdraw, and vertices for fetching. The same triangles are drawn, with
   * the same winding.
   */
  public ImportOptions withOptimize(boolean optimize) {
    return with(OPTIMIZE, optimize);
  }

  /** Returns whether attributes and animations lose precision to save space. */
  public boolean quantize() {
    return has(QUANTIZE);
  }

  /**
   * Returns these options with or without rounding attributes and animations to fewer bits. Lossy.
   * Component types may change, so read values with {@code getFloat}, or pass {@code componentType}
   * and {@code normalized} on to the GPU.
   */
  public ImportOptions withQuantize(boolean quantize) {
    return with(QUANTIZE, quantize);
  }

  /** Returns the share of triangles that each level of detail aims for, largest first. */
  public List<Double> lods() {
    return lods;
  }

  /**
   * Returns these options with a level of detail for each share of triangles, such as 0.5, or with
   * none. Shares are rounded to six decimals; their order and repeats do not matter.
   *
   * @throws IllegalArgumentException unless each is above 0 and below 1, and there are at most 16
   */
  public ImportOptions withLods(double... ratios) {
    TreeSet<Double> distinct = new TreeSet<>();
    for (double ratio : ratios) {
      double rounded = Math.rint(ratio * RATIO_STEPS) / RATIO_STEPS;
      if (!(rounded > 0 && rounded < 1)) {
        throw new IllegalArgumentException(
            "a level of detail needs a share above 0 and below 1, not " + ratio);
      }
      distinct.add(rounded);
    }
    if (distinct.size() > MAX_LODS) {
      throw new IllegalArgumentException(
          distinct.size() + " levels of detail are more than the limit of " + MAX_LODS);
    }
    return new ImportOptions(
        compression,
        steps,
        List.copyOf(distinct.descendingSet()),
        attributes,
        textures,
        maxTextureSize);
  }

  /** Returns whether large primitives are split so that all indices have 16 bits. */
  public boolean split16() {
    return has(SPLIT_16);
  }

  /**
   * Returns these options with or without splitting primitives of more than 65,535 vertices into
   * several of the same mesh, so that all indices have 16 bits.
   */
  public ImportOptions withSplit16(boolean split16) {
    return with(SPLIT_16, split16);
  }

  /** Returns whether every primitive becomes an indexed triangle list of packed floats. */
  public boolean floatTriangles() {
    return has(FLOAT_TRIANGLES);
  }

  /**
   * Returns these options with or without turning every primitive into an indexed triangle list
   * whose attributes are packed floats. Points and lines are left out, with a warning.
   */
  public ImportOptions withFloatTriangles(boolean floatTriangles) {
    return with(FLOAT_TRIANGLES, floatTriangles);
  }

  /** Returns the names of the vertex attributes that are kept, sorted; none means all. */
  public List<String> attributes() {
    return attributes;
  }

  /**
   * Returns these options keeping only the vertex attributes with these names, and {@code POSITION}
   * in any case. With no names, all are kept.
   *
   * @throws IllegalArgumentException if a name is blank
   */
  public ImportOptions withAttributes(String... names) {
    TreeSet<String> distinct = new TreeSet<>();
    for (String name : names) {
      if (name.isBlank()) {
        throw new IllegalArgumentException("an attribute's name cannot be blank");
      }
      distinct.add(name);
      distinct.add("POSITION");
    }
    return new ImportOptions(
        compression, steps, lods, List.copyOf(distinct), textures, maxTextureSize);
  }

  /** Returns whether materials, images, animations and cameras are left out. */
  public boolean geometryOnly() {
    return has(GEOMETRY_ONLY);
  }

  /**
   * Returns these options with or without leaving out materials, textures, images, animations and
   * cameras. Meshes, skins, nodes, names and extras stay.
   */
  public ImportOptions withGeometryOnly(boolean geometryOnly) {
    return with(GEOMETRY_ONLY, geometryOnly);
  }

  /** Returns whether triangles get the normals and tangents that they lack. */
  public boolean tangents() {
    return has(TANGENTS);
  }

  /**
   * Returns these options with or without giving triangles flat normals where they have none, and
   * MikkTSpace tangents where they have texture coordinates but no tangents. Vertices are split
   * where their corners disagree, so 16-bit indices may become 32-bit ones. {@link #withAttributes}
   * keeps the new attributes only if it names them.
   */
  public ImportOptions withTangents(boolean tangents) {
    return with(TANGENTS, tangents);
  }

  /** Returns what is made of images. */
  public TextureTarget textures() {
    return textures == null ? TextureTarget.SOURCE : textures;
  }

  /**
   * Returns these options with images turned into mip levels of this kind, which {@code
   * Image.pixels()} gives. An image that is used in two ways, as colour and as data for example,
   * becomes two. A broken image keeps its bytes, and leaves a warning.
   */
  public ImportOptions withTextures(TextureTarget target) {
    TextureTarget made = requireNonNull(target, "target") == TextureTarget.SOURCE ? null : target;
    return new ImportOptions(compression, steps, lods, attributes, made, maxTextureSize);
  }

  /** Returns the longest side that a texture may have, or 0 if there is no limit. */
  public int maxTextureSize() {
    return maxTextureSize;
  }

  /**
   * Returns these options with larger textures halved until their longer side has at most this many
   * texels, or with no limit for 0. Lossy. {@link TextureTarget#SOURCE} shrinks nothing.
   *
   * @throws IllegalArgumentException if it is negative
   */
  public ImportOptions withMaxTextureSize(int texels) {
    if (texels < 0) {
      throw new IllegalArgumentException("a texture's size cannot be " + texels);
    }
    return new ImportOptions(compression, steps, lods, attributes, textures, texels);
  }

  /** Returns whether images are kept, as they are at first. */
  public boolean images() {
    return !has(NO_IMAGES);
  }

  /**
   * Returns these options with or without images. Without them all else stays, animations and
   * materials too, and each texture's image is -1.
   */
  public ImportOptions withImages(boolean images) {
    return with(NO_IMAGES, !images);
  }

  /** Returns whether trees for rays are stored with the model. */
  public boolean raycast() {
    return has(RAYCAST);
  }

  /**
   * Returns these options with or without storing the trees that a {@link
   * dev.meshcache.query.Raycaster} needs, at up to 32 bytes a triangle. They are built last, from
   * the geometry as it is stored.
   */
  public ImportOptions withRaycast(boolean raycast) {
    return with(RAYCAST, raycast);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ImportOptions that && keySuffix.equals(that.keySuffix);
  }

  @Override
  public int hashCode() {
    return keySuffix.hashCode();
  }

  @Override
  public String toString() {
    return keySuffix.isEmpty() ? "default" : keySuffix.substring(1);
  }

  /** Returns what follows the path in a key, such as {@code ?compress=all&narrow}. */
  String keySuffix() {
    return keySuffix;
  }

  /** Likewise, with a cache's processors. */
  String keySuffix(List<UserProcessor> processors) {
    if (processors.isEmpty()) {
      return keySuffix;
    }
    List<String> ids = new ArrayList<>();
    for (UserProcessor processor : processors) {
      ids.add(processor.id());
    }
    return new KeySuffix(keySuffix, ids).spell();
  }

  /** Returns the version of the processing: empty if there is none. */
  String version() {
    String version = optimize() ? VERSION + " " + Optimize.VERSION : VERSION;
    if (!lods.isEmpty()) {
      version += " " + GenerateLods.VERSION;
    }
    if (geometryOnly() || !images()) {
      version += " " + GeometryOnly.VERSION;
    }
    if (raycast()) {
      version += " " + ModelAccess.TREES_VERSION;
    }
    if (tangents()) {
      version += " " + GenerateTangents.VERSION;
    }
    if (textures != null) {
      return version + " " + TextureEncoder.VERSION;
    }
    return keySuffix.isEmpty() ? "" : version;
  }

  /** Returns what is asked of textures, or null if images stay as they are. */
  @Nullable TextureSettings textureSettings() {
    return textures == null
        ? null
        : new TextureSettings(FormatFamily.valueOf(textures.name()), maxTextureSize);
  }

  private boolean has(int step) {
    return (steps & step) != 0;
  }

  private ImportOptions with(int step, boolean on) {
    return new ImportOptions(
        compression, on ? steps | step : steps & ~step, lods, attributes, textures, maxTextureSize);
  }

  // Stores hold these words, so their spelling and order never change.
  private String spell() {
    StringBuilder key = new StringBuilder();
    key.append(compression == Compression.INDICES ? "&compress=indices" : "")
        .append(compression == Compression.ALL ? "&compress=all" : "")
        .append(narrow() ? "&narrow" : "")
        .append(optimize() ? "&optimize" : "")
        .append(quantize() ? "&quantize" : "");
    for (int i = 0; i < lods.size(); i++) {
      // Double.toString differs between versions of Java.
      BigDecimal ratio = BigDecimal.valueOf(Math.round(lods.get(i) * RATIO_STEPS), 6);
      key.append(i == 0 ? "&lods=" : ",").append(ratio.stripTrailingZeros().toPlainString());
    }
    key.append(split16() ? "&split-16" : "").append(floatTriangles() ? "&float-triangles" : "");
    for (int i = 0; i < attributes.size(); i++) {
      escape(attributes.get(i), key.append(i == 0 ? "&attributes=" : ","));
    }
    key.append(geometryOnly() ? "&geometry-only" : "").append(images() ? "" : "&no-images");
    if (textures != null) {
      key.append("&textures=").append(textures.name().toLowerCase(Locale.ROOT));
    }
    if (maxTextureSize > 0) {
      key.append("&max-texture-size=").append(maxTextureSize);
    }
    key.append(raycast() ? "&raycast" : "");
    key.append(tangents() ? "&tangents" : "");
    return key.isEmpty() ? "" : "?" + key.substring(1);
  }

  private static void escape(String name, StringBuilder key) {
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      if (letter == '_' || (letter < 0x80 && Character.isLetterOrDigit(letter))) {
        key.append(letter);
      } else {
        key.append('%').append(HexFormat.of().toHexDigits(letter));
      }
    }
  }
}
