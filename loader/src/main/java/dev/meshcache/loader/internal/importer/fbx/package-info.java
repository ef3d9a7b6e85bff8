/** FBX, as text or binary. */
@NullMarked
package dev.meshcache.loader.internal.importer.fbx;

import org.jspecify.annotations.NullMarked;
