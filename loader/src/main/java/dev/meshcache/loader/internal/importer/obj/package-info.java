/** Wavefront OBJ and its material libraries. */
@NullMarked
package dev.meshcache.loader.internal.importer.obj;

import org.jspecify.annotations.NullMarked;
