package dev.meshcache.loader.internal.texture;

import dev.meshcache.loader.internal.texture.encode.FormatFamily;

/**
 * What the import options ask of every texture.
 *
 * @param maxSize the longest side, or 0 for no limit
 */
public record TextureSettings(FormatFamily family, int maxSize) {}
