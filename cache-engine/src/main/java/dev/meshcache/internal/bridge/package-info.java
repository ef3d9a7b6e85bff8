/**
 * How {@code internal.access} reaches what is package-private in {@code dev.meshcache}. That
 * package implements these interfaces, so they lie below it and name its types by parameter. Not
 * API.
 */
@NullMarked
package dev.meshcache.internal.bridge;

import org.jspecify.annotations.NullMarked;
