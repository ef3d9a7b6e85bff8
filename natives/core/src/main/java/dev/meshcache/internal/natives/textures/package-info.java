/** The image codecs of stb and libktx, in plain types. */
@NullMarked
package dev.meshcache.internal.natives.textures;

import org.jspecify.annotations.NullMarked;
