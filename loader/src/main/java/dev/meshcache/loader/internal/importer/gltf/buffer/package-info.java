/** glTF's binary data: buffers, their views, which may be compressed, and accessors. */
@NullMarked
package dev.meshcache.loader.internal.importer.gltf.buffer;

import org.jspecify.annotations.NullMarked;
