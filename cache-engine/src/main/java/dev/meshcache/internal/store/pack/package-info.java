/** Entries written to be read elsewhere: packs and bundles. Not API. */
@NullMarked
package dev.meshcache.internal.store.pack;

import org.jspecify.annotations.NullMarked;
