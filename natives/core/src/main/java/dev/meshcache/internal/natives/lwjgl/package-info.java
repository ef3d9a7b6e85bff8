/** The bindings of LWJGL's core and meshoptimizer. Only the private class loader can link them. */
@NullMarked
package dev.meshcache.internal.natives.lwjgl;

import org.jspecify.annotations.NullMarked;
