/**
 * One load on one thread: {@code Restorer} serves a hit, and {@code ImportPipeline} a miss. Not
 * API.
 */
@NullMarked
package dev.meshcache.loader.internal.load;

import org.jspecify.annotations.NullMarked;
