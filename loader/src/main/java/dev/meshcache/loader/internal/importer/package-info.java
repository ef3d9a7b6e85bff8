/** Which built-in importer reads which file. Not API. */
@NullMarked
package dev.meshcache.loader.internal.importer;

import org.jspecify.annotations.NullMarked;
