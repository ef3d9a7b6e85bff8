package dev.meshcache.internal.natives.assimp;

import java.nio.ByteBuffer;

/**
 * An image inside the model's file.
 *
 * @param extension that of the image's format, without the dot, or empty
 * @param file the encoded image, which is empty if Assimp holds raw pixels instead
 */
public record AssimpTexture(String fileName, String extension, ByteBuffer file) {}
