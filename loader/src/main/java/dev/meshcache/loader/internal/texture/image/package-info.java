/**
 * What decoders and encoders share: an image in native memory, and why a file gave none. Not API.
 */
@NullMarked
package dev.meshcache.loader.internal.texture.image;

import org.jspecify.annotations.NullMarked;
