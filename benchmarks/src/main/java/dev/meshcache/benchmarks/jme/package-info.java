/**
 * Loads a level in jMonkeyEngine, with a real renderer, through its own loader and through ours.
 */
@NullMarked
package dev.meshcache.benchmarks.jme;

import org.jspecify.annotations.NullMarked;
