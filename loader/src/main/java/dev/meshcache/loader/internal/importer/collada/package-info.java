/** Collada (DAE). */
@NullMarked
package dev.meshcache.loader.internal.importer.collada;

import org.jspecify.annotations.NullMarked;
