/**
 * A store of entries under text keys, and the thread that writes to it. It stores bytes and knows
 * no model. Not API.
 */
@NullMarked
package dev.meshcache.internal.store;

import org.jspecify.annotations.NullMarked;
