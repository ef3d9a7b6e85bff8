/** Loads jMonkeyEngine models through a cache, or from a pack. */
@NullMarked
package dev.meshcache.jme;

import org.jspecify.annotations.NullMarked;
