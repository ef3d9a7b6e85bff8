/**
 * Runs imports in child JVMs, so that a crash or a hang in native code fails only its import.
 * {@code ImportProcessPool} is the parent's side, and {@code ImportServer} the child's.
 */
@NullMarked
package dev.meshcache.loader.internal.importer.isolation;

import org.jspecify.annotations.NullMarked;
