package dev.meshcache.loader.internal.importer.prepared;

import dev.meshcache.loader.internal.source.SourceFiles;

/**
 * Adds up the memory that parsing a file takes, before it is taken. Four bytes of a file can become
 * a node of a tree, and a few more a copy of a whole mesh.
 *
 * <p>The sizes here are those of Assimp's structures, whose every name takes a kilobyte, and of our
 * own beside them. Sums are doubles, so that no product of a file's claims overflows.
 */
public final class ParserBudget {
  public static final int NODE = 2 << 10;
  public static final int MESH = 4 << 10;
  public static final int MATERIAL = 24 << 10;

  /** A camera, light, texture, bone, animation or the like. */
  public static final int OBJECT = 3 << 10;

  /** A node's reference to a mesh. */
  public static final int MESH_USE = 64;

  public static final int FACE = 64;

  /** One attribute of one corner, in the parser's form and in the scene. */
  public static final int ATTRIBUTE = 24;

  /** A low limit on the result must not refuse a small file for the parser's own needs. */
  private static final long LEAST = 32 << 20;

  private final long most;
  private double spent;

  public ParserBudget(SourceFiles source) {
    most = Math.max(LEAST, 2 * Math.min(source.limits().maxDecodedBytes(), Long.MAX_VALUE / 2));
  }

  public void spend(double bytes) {
    spent += bytes;
    if (spent > most) {
      throw new IllegalArgumentException(
          "would take more than "
              + most
              + " bytes of memory to parse, which is all that the limit maxDecodedBytes allows");
    }
  }
}
