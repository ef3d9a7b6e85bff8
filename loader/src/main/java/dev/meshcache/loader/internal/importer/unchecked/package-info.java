/** The further formats that users opt in to, which Assimp reads with no checks of ours. */
@NullMarked
package dev.meshcache.loader.internal.importer.unchecked;

import org.jspecify.annotations.NullMarked;
