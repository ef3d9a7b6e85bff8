/** Reads Collada 1.4 and 1.5. */
@NullMarked
package dev.meshcache.loader.internal.importer.collada;

import org.jspecify.annotations.NullMarked;
