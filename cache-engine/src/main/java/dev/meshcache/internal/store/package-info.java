/**
 * A store of entries under text keys, for reading and writing. It stores bytes and knows no model.
 * Not API.
 */
@NullMarked
package dev.meshcache.internal.store;

import org.jspecify.annotations.NullMarked;
