/** Gathers the nodes, materials and textures of a model while a reader finds them. */
@NullMarked
package dev.meshcache.loader.internal.importer.scene;

import org.jspecify.annotations.NullMarked;
