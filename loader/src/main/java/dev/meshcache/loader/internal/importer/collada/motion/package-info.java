/** Collada's transforms, and the curves and clips that change them. */
@NullMarked
package dev.meshcache.loader.internal.importer.collada.motion;

import org.jspecify.annotations.NullMarked;
