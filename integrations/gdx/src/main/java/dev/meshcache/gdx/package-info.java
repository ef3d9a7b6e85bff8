/** Loads cached models into libGDX. Start with {@link dev.meshcache.gdx.CachedModelLoader}. */
@NullMarked
package dev.meshcache.gdx;

import org.jspecify.annotations.NullMarked;
