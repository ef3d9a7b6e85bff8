package dev.meshcache.loader.internal.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gives an old parser the default limits of Jackson 2.16. A huge integer takes quadratic time. */
final class TokenLimits extends JsonParserDelegate {
  private static final int MAX_DIGITS = 1000;
  private static final int MAX_NAME_CHARS = 50_000;

  private TokenLimits(JsonParser parser) {
    super(parser);
  }

  static JsonParser around(JsonParser parser) {
    return new TokenLimits(parser);
  }

  @Override
  public @Nullable JsonToken nextToken() throws IOException {
    JsonToken token = delegate.nextToken();
    if (token == JsonToken.FIELD_NAME) {
      check("Name", getTextLength(), MAX_NAME_CHARS);
    } else if (token != null && token.isNumeric() && getTextLength() > MAX_DIGITS) {
      check("Number value", getText().chars().filter(Character::isDigit).count(), MAX_DIGITS);
    }
    return token;
  }

  private void check(String what, long length, int most) throws JsonParseException {
    if (length > most) {
      throw new JsonParseException(
          this, what + " length (" + length + ") exceeds the maximum allowed (" + most + ")");
    }
  }
}
