package dev.meshcache.internal.bytes;

/** Memory that closing frees. */
interface Freeable extends AutoCloseable {
  @Override
  void close();
}
