package dev.meshcache.internal.natives.assimp;

/** Assimp's refusal of a file, in its own words. */
public final class AssimpException extends Exception {
  private static final long serialVersionUID = 1;

  public AssimpException(String message) {
    super(message);
  }
}
