/** Loads a level in a game engine, with a real renderer, with cached textures and without. */
@NullMarked
package dev.meshcache.benchmarks.level;

import org.jspecify.annotations.NullMarked;
