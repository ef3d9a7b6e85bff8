/** The lights of any format, as glTF holds them. */
@NullMarked
package dev.meshcache.loader.internal.importer.light;

import org.jspecify.annotations.NullMarked;
