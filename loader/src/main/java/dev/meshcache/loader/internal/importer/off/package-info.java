/** Geomview's OFF. */
@NullMarked
package dev.meshcache.loader.internal.importer.off;

import org.jspecify.annotations.NullMarked;
