/** The values that an FBX file's properties take over time, and the transforms that they make. */
@NullMarked
package dev.meshcache.loader.internal.importer.fbx.motion;

import org.jspecify.annotations.NullMarked;
