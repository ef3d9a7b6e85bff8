/**
 * The glTF 2.0 reader. One streaming pass turns the JSON into a {@code GltfDocument}; accessors are
 * then resolved to views of the file's bytes. Bad input is an {@link IllegalArgumentException} that
 * names the place, until {@code GltfReader} adds the file's name.
 *
 * <p>The records that every import uses as keys spell out {@code equals} and {@code hashCode}:
 * linking the generated ones takes a fresh JVM about 50 ms.
 */
@NullMarked
package dev.meshcache.loader.internal.importer.gltf;

import org.jspecify.annotations.NullMarked;
