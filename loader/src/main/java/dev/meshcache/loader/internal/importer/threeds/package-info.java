/** 3D Studio's 3DS. */
@NullMarked
package dev.meshcache.loader.internal.importer.threeds;

import org.jspecify.annotations.NullMarked;
