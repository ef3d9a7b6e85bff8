package dev.meshcache;

/**
 * How a store writes its segments. Every process reads both kinds, they mix in one store, and the
 * guarantees are the same. Unless a builder is given one, it is {@link #CHRONICLE} wherever that
 * can run, and else {@link #PLAIN}.
 */
public enum SegmentKind {
  /**
   * Each segment is a Chronicle Map. Writing needs Chronicle's jars, the {@code jdk.compiler}
   * module and the JVM flags that the manual gives, and the first put in a JVM waits a second or
   * two for it to start.
   */
  CHRONICLE,

  /**
   * Each segment is a sparse file that is only appended to. Writing needs only {@code java.base}.
   */
  PLAIN
}
