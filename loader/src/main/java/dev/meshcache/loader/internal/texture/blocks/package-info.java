/** Decodes BC blocks, as the Khronos Data Format Specification defines them. Not API. */
@NullMarked
package dev.meshcache.loader.internal.texture.blocks;

import org.jspecify.annotations.NullMarked;
