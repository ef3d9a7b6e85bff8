/** Source files: their keys, their states and what they refer to. Not API. */
@NullMarked
package dev.meshcache.loader.internal.source;

import org.jspecify.annotations.NullMarked;
