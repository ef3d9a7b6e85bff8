/** Builds a pack from a folder of models. Not API. */
@NullMarked
package dev.meshcache.loader.internal.pack;

import org.jspecify.annotations.NullMarked;
