/**
 * A model's document and records: one class for each layout, reading beside writing. It names no
 * public type. A <i>position</i> counts bytes from the document's start, and an <i>index</i> counts
 * items; -1 is none. Enum constants are stored by ordinal. Not API.
 */
@NullMarked
package dev.meshcache.internal.format;

import org.jspecify.annotations.NullMarked;
