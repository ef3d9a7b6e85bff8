/** The binding of Assimp. Only the private class loader can link it. */
@NullMarked
package dev.meshcache.internal.natives.lwjgl.assimp;

import org.jspecify.annotations.NullMarked;
