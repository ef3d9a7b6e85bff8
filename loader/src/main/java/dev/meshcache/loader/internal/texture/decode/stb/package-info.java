/** Checks and tidies PNG, JPEG, BMP and GIF files, and has stb_image decode them. Not API. */
@NullMarked
package dev.meshcache.loader.internal.texture.decode.stb;

import org.jspecify.annotations.NullMarked;
