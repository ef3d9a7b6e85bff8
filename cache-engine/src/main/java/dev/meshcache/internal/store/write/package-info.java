/**
 * The write path: locks, segments and changes to the catalog. It runs on the store's thread. Not
 * API.
 */
@NullMarked
package dev.meshcache.internal.store.write;

import org.jspecify.annotations.NullMarked;
