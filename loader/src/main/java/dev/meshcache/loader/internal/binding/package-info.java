/** Assimp. */
@NullMarked
package dev.meshcache.loader.internal.binding;

import org.jspecify.annotations.NullMarked;
