/** Reaches libraries that are not modules, from a module. Not API. */
@NullMarked
package dev.meshcache.internal.library;

import org.jspecify.annotations.NullMarked;
