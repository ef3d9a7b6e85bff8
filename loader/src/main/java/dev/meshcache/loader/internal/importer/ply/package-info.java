/** Stanford PLY, as text or binary. */
@NullMarked
package dev.meshcache.loader.internal.importer.ply;

import org.jspecify.annotations.NullMarked;
