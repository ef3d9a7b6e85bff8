/** Turns one image file into the levels of a texture. It knows no model and no store. Not API. */
@NullMarked
package dev.meshcache.loader.internal.texture.encode;

import org.jspecify.annotations.NullMarked;
