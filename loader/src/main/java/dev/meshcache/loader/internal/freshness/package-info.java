/** What a stored model was made from, and whether its files still hold that. Not API. */
@NullMarked
package dev.meshcache.loader.internal.freshness;

import org.jspecify.annotations.NullMarked;
