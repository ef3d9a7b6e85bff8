/**
 * A model's document and records: one class for each layout, reading beside writing. It names no
 * public type. Enum constants are stored by position, and a reference is a position in a section,
 * or -1. Not API.
 */
@NullMarked
package dev.meshcache.internal.format;

import org.jspecify.annotations.NullMarked;
