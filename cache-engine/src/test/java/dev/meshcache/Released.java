package dev.meshcache;

/** Makes models as the releases did that counted no keyframes. */
public final class Released {
  private Released() {}

  public static Model model(ModelData.Builder parts) {
    return parts.buildStored().toModel();
  }
}
