/** The read path. It takes no lock, and needs only {@code java.base}. Not API. */
@NullMarked
package dev.meshcache.internal.store.read;

import org.jspecify.annotations.NullMarked;
