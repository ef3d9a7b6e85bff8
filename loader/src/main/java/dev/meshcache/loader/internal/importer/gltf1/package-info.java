/** glTF 1.0, which unlike 2.0 goes through Assimp. */
@NullMarked
package dev.meshcache.loader.internal.importer.gltf1;

import org.jspecify.annotations.NullMarked;
