/** Assimp's parser and its scene, in plain types. It starts at {@code AssimpLibrary}. */
@NullMarked
package dev.meshcache.internal.natives.assimp;

import org.jspecify.annotations.NullMarked;
