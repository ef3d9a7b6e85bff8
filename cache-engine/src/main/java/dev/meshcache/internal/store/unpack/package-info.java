/** Packs that cannot be mapped where they are, as in a jar, and their copies on disk. */
@NullMarked
package dev.meshcache.internal.store.unpack;

import org.jspecify.annotations.NullMarked;
