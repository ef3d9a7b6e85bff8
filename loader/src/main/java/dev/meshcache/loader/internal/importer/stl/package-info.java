/** STL, as text or binary. */
@NullMarked
package dev.meshcache.loader.internal.importer.stl;

import org.jspecify.annotations.NullMarked;
