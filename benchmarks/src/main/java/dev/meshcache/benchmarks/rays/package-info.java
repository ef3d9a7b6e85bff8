/** What answers rays: meshcache, and jMonkeyEngine with its collision tree. */
@NullMarked
package dev.meshcache.benchmarks.rays;

import org.jspecify.annotations.NullMarked;
