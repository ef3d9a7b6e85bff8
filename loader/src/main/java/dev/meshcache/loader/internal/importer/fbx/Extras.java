package dev.meshcache.loader.internal.importer.fbx;

import dev.meshcache.loader.internal.importer.fbx.document.FbxDocument;
import dev.meshcache.loader.internal.importer.fbx.document.FbxObject;
import dev.meshcache.loader.internal.importer.fbx.document.FbxRecord;
import dev.meshcache.loader.internal.importer.fbx.document.Properties;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.JsonQuoting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An object's {@code extras}: its custom properties as plain JSON values, by name. */
final class Extras {
  /** Where 3ds Max puts all that is typed into its box of user properties, a line each. */
  private static final String MAX_LINES = "UDP3DSMAX";

  private static final Pattern JSON_WORD =
      Pattern.compile("true|false|-?(0|[1-9]\\d{0,15})(\\.\\d{1,20})?");
  private static final int DOUBLE_DIGITS = 17;

  private final ParserBudget budget;
  private final Map<String, String> members = new LinkedHashMap<>();

  private Extras(ParserBudget budget) {
    this.budget = budget;
  }

  static Extras of(FbxDocument document, FbxObject object) {
    return new Extras(document.budget()).add(object);
  }

  Extras add(FbxObject object) {
    for (FbxRecord property : object.properties().own()) {
      String name = property.text(0);
      // Exporters flag the parameters of their own shaders too.
      if (property.text(Properties.FLAGS).indexOf('U') < 0
          || name.startsWith("Maya|")
          || name.startsWith("3dsMax|")) {
        continue;
      }
      String json = value(property);
      if (json != null) {
        // Many nodes may share the object.
        budget.spend(4.0 * (name.length() + json.length()));
        members.putIfAbsent(name, json);
      }
      if (name.equals(MAX_LINES)) {
        property.text(Properties.FIRST_VALUE).lines().forEach(this::addLine);
      }
    }
    return this;
  }

  /** Sets a member of our own, which takes the place of a custom property. */
  Extras put(String name, String json) {
    budget.spend(4.0 * json.length());
    members.put(name, json);
    return this;
  }

  @Nullable String json() {
    StringJoiner json = new StringJoiner(",", "{", "}");
    members.forEach((name, value) -> json.add(JsonQuoting.quoted(name) + ":" + value));
    return members.isEmpty() ? null : json.toString();
  }

  /** Spells a number with few digits, and in the same way on every JDK. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return "null";
    }
    BigDecimal exact = new BigDecimal(value);
    BigDecimal rounded = exact;
    for (int digits = DOUBLE_DIGITS - 2; digits <= DOUBLE_DIGITS; digits++) {
      rounded = exact.round(new MathContext(digits)).stripTrailingZeros();
      if (rounded.doubleValue() == value) {
        break;
      }
    }
    return rounded.scale() < 0 && rounded.scale() > -DOUBLE_DIGITS
        ? rounded.toPlainString()
        : rounded.toString();
  }

  private void addLine(String line) {
    int equals = line.indexOf('=');
    String name = line.substring(0, Math.max(0, equals)).strip();
    if (!name.isEmpty()) {
      String value = line.substring(equals + 1).strip();
      members.putIfAbsent(
          name, JSON_WORD.matcher(value).matches() ? value : JsonQuoting.quoted(value));
    }
  }

  private static @Nullable String value(FbxRecord property) {
    String type = property.text(Properties.TYPE);
    List<Object> values = property.values();
    if (values.size() <= Properties.FIRST_VALUE || type.equals("Blob")) {
      return null;
    }
    if (type.equalsIgnoreCase("bool")) {
      return String.valueOf(property.number(Properties.FIRST_VALUE, 0) != 0);
    }
    if (values.get(Properties.FIRST_VALUE) instanceof String text) {
      return JsonQuoting.quoted(text);
    }
    List<String> numbers = new ArrayList<>();
    for (Object value : values.subList(Properties.FIRST_VALUE, values.size())) {
      if (value instanceof Number number) {
        numbers.add(number instanceof Double real ? number(real) : number.toString());
      }
    }
    // A single number may be followed by its limits, its unit or the names of its choices.
    return isVector(type) && numbers.size() > 1
        ? "[" + String.join(",", numbers) + "]"
        : numbers.get(0);
  }

  private static boolean isVector(String type) {
    return switch (type) {
      case "int", "Integer", "Short", "enum", "Enum", "Number", "double", "Double" -> false;
      case "float", "Float", "Real", "Distance", "KTime", "Time" -> false;
      default -> true;
    };
  }
}
