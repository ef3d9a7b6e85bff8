/** JSON through the application's own jackson-core, whose version wins over ours. Not API. */
@NullMarked
package dev.meshcache.loader.internal.json;

import org.jspecify.annotations.NullMarked;
