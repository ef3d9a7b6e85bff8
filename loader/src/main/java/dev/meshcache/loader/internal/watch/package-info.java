/** Loads models again when their files change. Not API. */
@NullMarked
package dev.meshcache.loader.internal.watch;

import org.jspecify.annotations.NullMarked;
