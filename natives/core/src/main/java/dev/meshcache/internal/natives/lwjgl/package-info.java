/** The bindings that the engine's jar holds. Only the private class loader can link them. */
@NullMarked
package dev.meshcache.internal.natives.lwjgl;

import org.jspecify.annotations.NullMarked;
