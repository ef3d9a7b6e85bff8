package dev.meshcache.loader.internal.importer.threemf;

import dev.meshcache.loader.internal.importer.text.Decimals;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads attributes that are lists with spaces between their items. An absent one is empty. */
final class Lists {
  private static final Pattern WORD = Pattern.compile("\\S++");

  private Lists() {}

  static List<String> words(@Nullable String text) {
    return text == null ? List.of() : WORD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Gives NaN for a word that is no number. */
  static double[] numbers(@Nullable String text) {
    return words(text).stream().mapToDouble(Decimals::parse).toArray();
  }
}
