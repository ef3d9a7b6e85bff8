/** Runs loads in the background, by priority and within bounds. Not API. */
@NullMarked
package dev.meshcache.loader.internal.schedule;

import org.jspecify.annotations.NullMarked;
