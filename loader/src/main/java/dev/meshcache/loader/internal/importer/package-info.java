/**
 * The built-in importers, with a folder for each format. A reader refuses bad input with an {@link
 * IllegalArgumentException} that names the place, to which the file's name is added on the way out.
 */
@NullMarked
package dev.meshcache.loader.internal.importer;

import org.jspecify.annotations.NullMarked;
