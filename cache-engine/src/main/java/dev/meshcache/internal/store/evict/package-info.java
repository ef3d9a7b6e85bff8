/** Which segments and entries leave a full store. Not API. */
@NullMarked
package dev.meshcache.internal.store.evict;

import org.jspecify.annotations.NullMarked;
