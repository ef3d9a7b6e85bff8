/** 3MF: XML parts in a ZIP archive. */
@NullMarked
package dev.meshcache.loader.internal.importer.threemf;

import org.jspecify.annotations.NullMarked;
