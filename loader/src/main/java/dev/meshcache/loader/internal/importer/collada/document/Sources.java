package dev.meshcache.loader.internal.importer.collada.document;

import dev.meshcache.loader.internal.importer.geometry.ValueList;
import dev.meshcache.loader.internal.importer.geometry.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads each {@code <source>} and each array once, when it is first needed. */
public final class Sources {
  private static final int NAME_BYTES = 64;
  private static final Pattern WIDE = Pattern.compile("[a-z]++([1-4])(?:x([1-4]))?");

  private final Document document;
  private final Map<Element, Values> arrays = new HashMap<>();
  private final Map<Element, Source> numbers = new HashMap<>();
  private final Map<Element, List<String>> names = new HashMap<>();

  public Sources(Document document) {
    this.document = document;
  }

  /** Returns the source that an {@code <input>} refers to. */
  public Element of(Element input) {
    return document.findNear(input.parent().parent(), "source", input.get("source"));
  }

  /**
   * Returns an input's numbers, which are none if it or its source is not there.
   *
   * @param usualStride for a source that has no accessor
   */
  public Source numbers(Element input, int usualStride) {
    Element source = of(input);
    return source.exists()
        ? numbers.computeIfAbsent(source, added -> read(source, usualStride))
        : Source.EMPTY;
  }

  public List<String> names(Element input) {
    return names.computeIfAbsent(of(input), this::readNames);
  }

  /** Returns the array that a source's accessor reads, which need not be its own. */
  public Element array(Element source) {
    Element named = document.findAny(accessor(source).get("source"));
    Element own = Element.NONE;
    for (Element child : document.visit(source)) {
      own = child.tag().endsWith("_array") ? own.or(child) : own;
    }
    String id = named.get("id");
    return own.get("id").equals(id) || !named.tag().endsWith("_array") ? own : named;
  }

  private static Element accessor(Element source) {
    return source.child("technique_common").child("accessor");
  }

  private Source read(Element source, int usualStride) {
    Values array = arrays.computeIfAbsent(array(source), this::readArray);
    Element accessor = accessor(source);
    int offset = document.count(accessor, "offset", 0);
    // A parameter without a name is skipped.
    IntStream.Builder named = IntStream.builder();
    int span = 0;
    for (Element param : accessor.children("param")) {
      int first = span;
      span += width(param.get("type"));
      IntStream.range(first, param.get("name").isEmpty() ? first : span).forEach(named);
    }
    int unstated = accessor.exists() ? span : usualStride;
    int stride = Math.max(1, document.count(accessor, "stride", unstated));
    document.budget.spend((double) stride * Integer.BYTES);
    int[] places = named.build().filter(place -> place < stride).toArray();
    if (places.length == 0) {
      places = IntStream.range(0, stride).toArray();
    }
    int after = array.count() - offset - places[places.length - 1];
    int held = after <= 0 ? 0 : (after - 1) / stride + 1;
    return new Source(
        array, offset, stride, Math.min(held, document.count(accessor, "count", held)), places);
  }

  /** Returns how many numbers a type such as {@code float3} or {@code float4x4} has. */
  private static int width(String type) {
    Matcher wide = WIDE.matcher(type);
    if (!wide.matches()) {
      return 1;
    }
    int rows = Integer.parseInt(wide.group(1));
    return wide.group(2) == null ? rows : rows * Integer.parseInt(wide.group(2));
  }

  private Values readArray(Element array) {
    int claimed = document.count(array, "count", 0);
    ValueList values = new ValueList(document.workspace, 1, true);
    for (Tokens tokens = document.tokens(array); tokens.next(); ) {
      values.add(tokens.number());
    }
    if (values.count() < claimed) {
      throw document.problem(
          array, "<" + array.tag() + "> claims " + claimed + " values, but has " + values.count());
    }
    return values;
  }

  private List<String> readNames(Element source) {
    Element accessor = accessor(source);
    int offset = document.count(accessor, "offset", 0);
    int stride = Math.max(1, document.count(accessor, "stride", 1));
    List<String> all = new ArrayList<>();
    int count = document.count(accessor, "count", Integer.MAX_VALUE);
    String before = "";
    int index = -offset;
    for (Tokens tokens = document.tokens(array(source)); tokens.next(); index++) {
      if (index >= 0 && index % stride == 0 && all.size() < count) {
        // A curve names the same interpolation for each of its keys.
        String word = tokens.word();
        boolean same = word.equals(before);
        document.budget.spend(same ? Long.BYTES : NAME_BYTES + 2.0 * word.length());
        before = same ? before : word;
        all.add(before);
      }
    }
    return all;
  }
}
