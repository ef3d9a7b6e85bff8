package dev.meshcache.internal.natives.textures;

/** A codec has refused its input. The message is the library's own. */
public final class CodecException extends Exception {
  private static final long serialVersionUID = 1;

  public CodecException(String reason) {
    super(reason);
  }
}
