/** What the first bytes of an image file say. It decodes nothing. Not API. */
@NullMarked
package dev.meshcache.internal.image;

import org.jspecify.annotations.NullMarked;
