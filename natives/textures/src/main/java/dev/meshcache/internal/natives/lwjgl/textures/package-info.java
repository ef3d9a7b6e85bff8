/** The bindings of stb and libktx. Only the private class loader can link them. */
@NullMarked
package dev.meshcache.internal.natives.lwjgl.textures;

import org.jspecify.annotations.NullMarked;
