/** The two kinds of segment, as their writer sees them. Not API. */
@NullMarked
package dev.meshcache.internal.store.segment;

import org.jspecify.annotations.NullMarked;
