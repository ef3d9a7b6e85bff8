/** Gives a model's images their pixels: finds each one's use, and has it encoded once. Not API. */
@NullMarked
package dev.meshcache.loader.internal.texture;

import org.jspecify.annotations.NullMarked;
