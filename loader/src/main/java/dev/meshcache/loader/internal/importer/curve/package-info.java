/** Turns transforms and weights that change with time into glTF's keyframes. */
@NullMarked
package dev.meshcache.loader.internal.importer.curve;

import org.jspecify.annotations.NullMarked;
