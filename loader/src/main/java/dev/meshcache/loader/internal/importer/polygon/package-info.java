/** Splits polygons into triangles, for every format. It starts at {@code Triangulator}. */
@NullMarked
package dev.meshcache.loader.internal.importer.polygon;

import org.jspecify.annotations.NullMarked;
