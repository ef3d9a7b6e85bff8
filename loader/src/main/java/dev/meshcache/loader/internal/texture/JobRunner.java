package dev.meshcache.loader.internal.texture;

import dev.meshcache.loader.internal.texture.encode.EncodedTexture;

/** Runs texture jobs, in this JVM or another. Many threads may call it at once. */
public interface JobRunner {
  /** The JVM that ran a job crashed or ran out of time, which may not happen again. */
  final class StoppedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoppedException(String problem) {
      super(problem);
    }
  }

  /** Throws a {@link StoppedException}, or what {@link TextureJob#run} does. */
  EncodedTexture run(TextureJob job);
}
