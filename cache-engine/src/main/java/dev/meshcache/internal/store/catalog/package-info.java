/** The hash table that says which entries are live, and its generations. Not API. */
@NullMarked
package dev.meshcache.internal.store.catalog;

import org.jspecify.annotations.NullMarked;
