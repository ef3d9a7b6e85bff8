package dev.meshcache.loader.internal.importer.assimp;

import dev.meshcache.ComponentType;
import java.nio.ByteBuffer;
import org.joml.Vector3f;

/** One attribute of a mesh before its vertices are joined. Elements are whole 32-bit words. */
final class VertexColumn {
  final String name;
  final ComponentType type;
  final int components;
  final int words;
  private final ByteBuffer data;
  private final int stride;

  VertexColumn(String name, ComponentType type, int components, ByteBuffer data, int stride) {
    this.name = name;
    this.type = type;
    this.components = components;
    this.words = components * type.bytes() / Integer.BYTES;
    this.data = data;
    this.stride = stride;
  }

  static VertexColumn ofFloats(String name, int components, ByteBuffer data, int stride) {
    return new VertexColumn(name, ComponentType.FLOAT, components, data, stride);
  }

  int word(int vertex, int word) {
    return data.getInt(vertex * stride + word * Integer.BYTES);
  }

  float get(int vertex, int component) {
    return Float.intBitsToFloat(word(vertex, component));
  }

  Vector3f get(int vertex, Vector3f into) {
    return into.set(get(vertex, 0), get(vertex, 1), get(vertex, 2));
  }

  /** Stores a value, with 0 for one that is not finite, and for -0 so that equal is identical. */
  void set(int vertex, int component, float value) {
    data.putFloat(
        vertex * stride + component * Float.BYTES, Float.isFinite(value) ? value + 0f : 0);
  }

  void set(int vertex, Vector3f value) {
    set(vertex, 0, value.x);
    set(vertex, 1, value.y);
    set(vertex, 2, value.z);
  }
}
