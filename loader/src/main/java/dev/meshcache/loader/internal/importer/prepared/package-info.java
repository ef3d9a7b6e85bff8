/**
 * What a format's reader hands to the converter: the file in a form that Assimp reads safely and
 * correctly ({@code PreparedFile}), and what the reader knows better than Assimp ({@code
 * Corrections}).
 */
@NullMarked
package dev.meshcache.loader.internal.importer.prepared;

import org.jspecify.annotations.NullMarked;
