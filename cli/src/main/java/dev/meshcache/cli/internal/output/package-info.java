/** What commands print, as text or as JSON. Not API. */
@NullMarked
package dev.meshcache.cli.internal.output;

import org.jspecify.annotations.NullMarked;
