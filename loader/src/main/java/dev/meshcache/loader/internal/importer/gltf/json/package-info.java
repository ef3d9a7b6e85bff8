/** glTF's JSON as a stream of checked values, and the URIs in it. */
@NullMarked
package dev.meshcache.loader.internal.importer.gltf.json;

import org.jspecify.annotations.NullMarked;
