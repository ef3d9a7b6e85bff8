/** What meshcache's other modules may ask of the engine, and users may not. Not API. */
@NullMarked
package dev.meshcache.internal.access;

import org.jspecify.annotations.NullMarked;
