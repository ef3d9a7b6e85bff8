package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.internal.json.JsonObject;

/** A failure or a warning about one file, as every command's JSON gives it. */
public final class FileProblem {
  private FileProblem() {}

  public static JsonObject toJson(String file, String problem) {
    return new JsonObject().put("file", file).put("problem", problem);
  }
}
