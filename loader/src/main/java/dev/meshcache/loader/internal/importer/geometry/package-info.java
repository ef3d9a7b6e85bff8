/**
 * Turns faces and their attributes, as files hold them, into glTF's primitives. It starts at {@code
 * MeshBuilder}.
 */
@NullMarked
package dev.meshcache.loader.internal.importer.geometry;

import org.jspecify.annotations.NullMarked;
