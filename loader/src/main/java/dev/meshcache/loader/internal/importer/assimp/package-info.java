/**
 * Has Assimp parse a prepared file, and converts its scene to glTF's data model. It starts at
 * {@code SceneConverter}. What differs between formats comes from their {@code Corrections}.
 */
@NullMarked
package dev.meshcache.loader.internal.importer.assimp;

import org.jspecify.annotations.NullMarked;
