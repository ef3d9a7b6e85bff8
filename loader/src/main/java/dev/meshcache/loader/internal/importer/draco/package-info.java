/** The Draco meshes of glTF files. */
@NullMarked
package dev.meshcache.loader.internal.importer.draco;

import org.jspecify.annotations.NullMarked;
