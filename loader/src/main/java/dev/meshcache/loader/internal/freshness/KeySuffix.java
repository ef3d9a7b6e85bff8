package dev.meshcache.loader.internal.freshness;

import java.util.ArrayList;
import java.util.List;

/**
 * What follows the path in a key, as in {@code ?optimize&processor=navmesh/3}. Stores hold it, so
 * its spelling never changes.
 *
 * @param options the import options as they spell themselves: empty, or from a question mark on
 * @param processors the IDs, in the order in which they run
 */
public record KeySuffix(String options, List<String> processors) {
  private static final String PROCESSOR = "processor=";

  public static KeySuffix parse(String suffix) {
    String[] parts =
        suffix.replaceFirst("^\\?" + PROCESSOR, "&" + PROCESSOR).split("&" + PROCESSOR, -1);
    List<String> ids = new ArrayList<>();
    for (int i = 1; i < parts.length; i++) {
      ids.add(parts[i].replace("%26", "&").replace("%25", "%"));
    }
    return new KeySuffix(parts[0], List.copyOf(ids));
  }

  public String spell() {
    StringBuilder suffix = new StringBuilder(options);
    for (String id : processors) {
      suffix.append(suffix.isEmpty() ? '?' : '&').append(PROCESSOR);
      suffix.append(id.replace("%", "%25").replace("&", "%26"));
    }
    return suffix.toString();
  }
}
