package dev.meshcache.loader.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;

/** The parts of Jackson that differ between the releases that {@link JacksonVersion} accepts. */
public final class JacksonFeatures {
  private JacksonFeatures() {}

  /** Starts a factory for UTF-8, with no limit on nesting or on the length of strings. */
  public static JsonFactoryBuilder unlimited() {
    JsonFactoryBuilder builder = new JsonFactoryBuilder();
    if (JacksonVersion.isAtLeast(15)) {
      builder.streamReadConstraints(
          StreamReadConstraints.builder()
              .maxNestingDepth(Integer.MAX_VALUE)
              .maxStringLength(Integer.MAX_VALUE)
              .build());
    }
    if (JacksonVersion.isAtLeast(16)) {
      builder.disable(JsonFactory.Feature.CHARSET_DETECTION);
      builder.streamWriteConstraints(
          StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build());
    }
    return builder;
  }

  /** Starts a factory that spells a float the same on every JDK, if this Jackson can. */
  public static JsonFactoryBuilder shortestFloats() {
    JsonFactoryBuilder builder = new JsonFactoryBuilder();
    return JacksonVersion.isAtLeast(14)
        ? builder.enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
        : builder;
  }

  /** Returns a parser that refuses absurdly long numbers and names, as newer releases do. */
  public static JsonParser withTokenLimits(JsonParser parser) {
    return JacksonVersion.isAtLeast(16) ? parser : TokenLimits.around(parser);
  }

  /** Returns where the current token starts. */
  @SuppressWarnings("deprecation") // Its successor came with 2.13.
  public static JsonLocation tokenStart(JsonParser parser) {
    return parser.getTokenLocation();
  }

  /** Returns how far the parser has read. */
  @SuppressWarnings("deprecation") // Its successor came with 2.13.
  public static JsonLocation position(JsonParser parser) {
    return parser.getCurrentLocation();
  }
}
