/** An FBX file's records, in either syntax, and the connected objects that they describe. */
@NullMarked
package dev.meshcache.loader.internal.importer.fbx.document;

import org.jspecify.annotations.NullMarked;
