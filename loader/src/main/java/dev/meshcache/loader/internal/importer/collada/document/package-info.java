/** A Collada file's elements, the links between them, and their numbers. */
@NullMarked
package dev.meshcache.loader.internal.importer.collada.document;

import org.jspecify.annotations.NullMarked;
