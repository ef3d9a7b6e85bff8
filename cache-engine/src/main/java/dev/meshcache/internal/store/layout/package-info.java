/** The structures in a store's files, one class each, and the values that go into them. Not API. */
@NullMarked
package dev.meshcache.internal.store.layout;

import org.jspecify.annotations.NullMarked;
