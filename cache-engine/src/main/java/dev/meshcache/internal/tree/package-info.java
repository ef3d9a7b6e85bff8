/** Bounding-volume trees: their bytes, how they are built, and how queries walk them in place. */
@NullMarked
package dev.meshcache.internal.tree;

import org.jspecify.annotations.NullMarked;
