/** Turns image files into RGBA8, and reads the levels of KTX2 and DDS files. Not API. */
@NullMarked
package dev.meshcache.loader.internal.texture.decode;

import org.jspecify.annotations.NullMarked;
