package dev.meshcache.loader.internal.importer.collada.document;

import dev.meshcache.loader.internal.importer.geometry.Workspace;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Decimals;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.text.FileLookup;
import dev.meshcache.loader.internal.importer.text.XmlTags;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tree of a Collada file, and what one import of it may spend and has to say. */
public final class Document {
  private static final Pattern DECLARED =
      Pattern.compile("^\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)");
  private static final int DECLARATION_BYTES = 200;

  /** What an element and an attribute take on the heap, apart from their characters. */
  private static final int ELEMENT_BYTES = 96;

  private static final int ATTRIBUTE_BYTES = 96;

  /** Attributes are searched one by one. Collada's own elements have fewer than ten. */
  private static final int MAX_ATTRIBUTES = 256;

  /** The attributes whose values seldom repeat. The others share their strings. */
  private static final Set<String> LINKS = Set.of("id", "source", "url", "target");

  /** What a look at one element costs, so that the budget bounds searches too. */
  private static final int VISIT_BYTES = 8;

  public final SourceFiles source;
  public final ParserBudget budget;
  public final Workspace workspace;
  public final Warnings warnings;

  /** The program that wrote the file, as it names itself. */
  public final String tool;

  private final ByteBuffer text;
  private final Element root;

  /** IDs should be unique in a file, but exporters repeat them on elements of another kind. */
  private final Map<String, Map<String, Element>> byTagAndId = new HashMap<>();

  private final Map<String, Element> byId = new HashMap<>();
  private final Map<String, List<Element>> byTag = new HashMap<>();
  private final Map<Element, Element> assets = new HashMap<>();
  private final Map<Element, Map<String, Element>> scopes = new HashMap<>();

  public Document(SourceFiles source, ByteBuffer bytes) {
    this.source = source;
    budget = new ParserBudget(source);
    workspace = new Workspace(source, budget);
    warnings = new Warnings(source);
    Charset declared = declaredCharset(bytes);
    boolean legacy = declared != null && !Encodings.isUtf8(bytes);
    text =
        Encodings.utf8(declared != null && legacy ? Encodings.transcode(bytes, declared) : bytes);
    root = parse();
    all("asset").forEach(asset -> assets.putIfAbsent(asset.parent(), asset));
    tool = text(asset(root).child("contributor").child("authoring_tool"));
  }

  public Element root() {
    return root;
  }

  /** Returns an element's own {@code <asset>}, without a search through its children. */
  public Element asset(Element element) {
    return assets.getOrDefault(element, Element.NONE);
  }

  /** Returns all elements of one kind, in the file's order. */
  public List<Element> all(String tag) {
    return byTag.getOrDefault(tag, List.of());
  }

  /** Returns the element of this kind that a URL or an ID means. */
  public Element find(String tag, String url) {
    return lookUp(byTagAndId.getOrDefault(tag, Map.of()), url);
  }

  public Element findAny(String url) {
    return lookUp(byId, url);
  }

  /** Returns a child with this ID, or else any such element: meshes repeat each other's IDs. */
  public Element findNear(Element parent, String tag, String url) {
    Element first = find(tag, url);
    if (!first.exists() || first.parent().equals(parent)) {
      return first;
    }
    for (Element child : visit(parent)) {
      if (child.is(tag) && child.get("id").equals(first.get("id"))) {
        return child;
      }
    }
    return first;
  }

  /** Returns the nearest element below another that has this scoped ID. */
  public Element findScoped(Element scope, String sid) {
    for (Element child : visit(scope)) {
      if (child.get("sid").equals(sid)) {
        return child;
      }
    }
    Map<String, Element> below = scopes.get(scope);
    if (below == null) {
      below = new HashMap<>();
      for (Element each : descendants(scope)) {
        budget.spend(ATTRIBUTE_BYTES);
        below.putIfAbsent(each.get("sid"), each);
      }
      scopes.put(scope, below);
    }
    return below.getOrDefault(sid, Element.NONE);
  }

  /** Returns an element's children, and pays for going through them. */
  public List<Element> visit(Element element) {
    budget.spend((element.children().size() + 1.0) * VISIT_BYTES);
    return element.children();
  }

  /** Returns all that is below an element, level by level. */
  public List<Element> descendants(Element element) {
    List<Element> all = new ArrayList<>(visit(element));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(visit(all.get(i)));
    }
    return all;
  }

  /** Returns the first element of each kind below one. Extensions nest in many ways. */
  public Map<String, Element> fields(Element element) {
    Map<String, Element> fields = new HashMap<>();
    descendants(element).forEach(each -> fields.putIfAbsent(each.tag(), each));
    return fields;
  }

  public Tokens tokens(Element element) {
    budget.spend(element.children().isEmpty() ? (element.to - element.from) / 8.0 : 0);
    return new Tokens(this, text, element.from, element.to);
  }

  public String text(@Nullable Element element) {
    return element == null ? "" : tokens(element).all();
  }

  /** Returns an element's first numbers. The defaults stand for those that it lacks. */
  public double[] numbers(@Nullable Element element, double... defaults) {
    double[] numbers = defaults.clone();
    Tokens tokens = tokens(element == null ? Element.NONE : element);
    for (int i = 0; i < numbers.length && tokens.next(); i++) {
      numbers[i] = tokens.number();
    }
    return numbers;
  }

  /** Returns an element's number, if it has one that a float can hold. */
  public double number(@Nullable Element element, double otherwise) {
    double number = numbers(element, otherwise)[0];
    return Float.isFinite((float) number) ? number : otherwise;
  }

  public double number(Element element, String attribute, double otherwise) {
    double number = Decimals.parse(element.get(attribute));
    return Double.isFinite(number) ? number : otherwise;
  }

  /** Returns an attribute that counts or addresses values, which the file must have room for. */
  public int count(Element element, String attribute, int otherwise) {
    double count = number(element, attribute, otherwise);
    if (count != otherwise && (count < 0 || count > text.limit())) {
      String claim = "<" + element.tag() + "> claims " + element.get(attribute).strip();
      throw problem(element, claim + " values in a file of " + text.limit() + " bytes");
    }
    return (int) count;
  }

  /** Returns the lists of indices in a primitive, which are too many to be elements of the tree. */
  public IndexLists indexLists(Element primitive) {
    return new IndexLists(this, text, primitive);
  }

  public IllegalArgumentException problem(Element element, String cause) {
    return problem(element.from, cause);
  }

  IllegalArgumentException problem(int offset, String cause) {
    int line = 1;
    for (int at = 0; at < offset; at++) {
      boolean lone = text.get(at) == '\r' && !ByteSearch.matches(text, at + 1, "\n");
      line += text.get(at) == '\n' || lone ? 1 : 0;
    }
    return new IllegalArgumentException("line " + line + ": " + cause);
  }

  private Element parse() {
    XmlTags tags = new XmlTags(text);
    if (!tags.next() || !tags.is("COLLADA") || !tags.opens()) {
      throw new IllegalArgumentException("does not start with a <COLLADA> element");
    }
    Map<String, String> words = new HashMap<>();
    Element top = element(tags, null, words);
    Element open = top;
    for (int depth = tags.closes() ? 0 : 1; depth > 0; ) {
      if (!tags.next()) {
        throw new IllegalArgumentException("is cut short: <COLLADA> is never closed");
      }
      if (tags.is("p") || tags.is("ph") || tags.is("h")) {
        continue;
      }
      if (tags.opens()) {
        LimitChecks.depth(++depth);
        Element child = element(tags, open, words);
        open.add(child);
        open = child;
      } else if (!tag(tags).equals(open.tag())) {
        throw problem(tags.start(), "<" + open.tag() + "> is closed by another element's tag");
      }
      if (tags.closes()) {
        open.to = Math.max(open.from, tags.start());
        open = open.parent();
        depth--;
      }
    }
    return top;
  }

  private Element element(XmlTags tags, @Nullable Element parent, Map<String, String> words) {
    budget.spend(ELEMENT_BYTES + 2.0 * (tags.end() - tags.start()));
    String tag = words.computeIfAbsent(tag(tags), word -> word);
    if (tag.isEmpty()) {
      throw problem(tags.start(), "an element has no name");
    }
    List<String> attributes = new ArrayList<>();
    while (tags.nextAttribute()) {
      budget.spend(ATTRIBUTE_BYTES);
      if (attributes.size() == 2 * MAX_ATTRIBUTES) {
        throw problem(
            tags.start(), "<" + tag + "> has more than " + MAX_ATTRIBUTES + " attributes");
      }
      String key = words.computeIfAbsent(tags.key(), word -> word);
      String value = XmlTags.unescape(tags.value());
      attributes.add(key);
      attributes.add(LINKS.contains(key) ? value : words.computeIfAbsent(value, word -> word));
    }
    Element element = new Element(tag, parent, attributes.toArray(new String[0]), tags.end());
    byTag.computeIfAbsent(tag, added -> new ArrayList<>()).add(element);
    String id = element.get("id");
    if (!id.isEmpty()) {
      byTagAndId.computeIfAbsent(tag, added -> new HashMap<>()).putIfAbsent(id, element);
      byId.putIfAbsent(id, element);
    }
    return element;
  }

  private static String tag(XmlTags tags) {
    return tags.name().substring(tags.name().lastIndexOf(':') + 1);
  }

  private Element lookUp(Map<String, Element> elements, String url) {
    budget.spend(url.length());
    String id = url.startsWith("#") ? url.substring(1) : url;
    Element found = elements.get(id);
    return found != null
        ? found
        : elements.getOrDefault(FileLookup.unescaped(id.strip()), Element.NONE);
  }

  /** Returns the declared code page, unless it is one that {@link Encodings} finds by itself. */
  private static @Nullable Charset declaredCharset(ByteBuffer bytes) {
    Matcher declared =
        DECLARED.matcher(
            Encodings.name(bytes.slice(0, Math.min(bytes.limit(), DECLARATION_BYTES))));
    String name = declared.find() ? declared.group(1) : "utf-8";
    boolean found = name.matches("(?i)utf.*|.*ascii|iso-8859-1|latin-?1");
    return found || !Charset.isSupported(name) ? null : Charset.forName(name);
  }
}
