/** Makes the loader work with the application's own jackson-core, whose version wins over ours. */
@NullMarked
package dev.meshcache.loader.internal.json;

import org.jspecify.annotations.NullMarked;
