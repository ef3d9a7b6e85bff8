package dev.meshcache.loader.internal.importer.prepared;

/**
 * A texture's file, with the offset and scale of its coordinates, whose origin is at the bottom.
 */
public record DeclaredTexture(
    String path, float offsetU, float offsetV, float scaleU, float scaleV) {}
