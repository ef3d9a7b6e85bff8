/** The write path: locks, owned segments and changes to the catalog. Not API. */
@NullMarked
package dev.meshcache.internal.store.write;

import org.jspecify.annotations.NullMarked;
