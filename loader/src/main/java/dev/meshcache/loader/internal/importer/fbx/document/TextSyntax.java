package dev.meshcache.loader.internal.importer.fbx.document;

import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text FBX. Line ends matter only to comments, which start with a semicolon.
 *
 * <pre>
 * Name: 1, "two", three { Child: ... }
 * Array: *3 { a: 1,2,3 }
 * </pre>
 */
final class TextSyntax extends Syntax {
  /** From this version on, the floats of a curve's tangents are written as their bits. */
  private static final int FIRST_VERSION_WITH_BITS = 7200;

  private static final Pattern FIRST_LINE = Pattern.compile("; FBX (\\d)\\.(\\d)\\.(\\d) ");
  private static final int FIRST_LINE_BYTES = 64;

  /** More than any number needs. */
  private static final int BYTES_PER_VALUE = 32;

  private static final String BASE64 =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

  private final ByteBuffer text;
  private final FbxRecord root = new FbxRecord(this, "", 0);
  private boolean warnedOfCount;

  TextSyntax(SourceFiles source, ParserBudget budget, ByteBuffer bytes) {
    super(source, budget);
    text = Encodings.utf8(bytes);
  }

  /** Of a file that is not parsed yet, only the comment in the first line is known. */
  @Override
  int version() {
    long stated = root.child("FBXHeaderExtension").child("FBXVersion").integer(0, 0);
    if (stated != 0) {
      return (int) stated;
    }
    Matcher line =
        FIRST_LINE.matcher(decode(text.slice(0, Math.min(text.limit(), FIRST_LINE_BYTES))));
    return line.find() ? 10 * Integer.parseInt(line.group(1) + line.group(2) + line.group(3)) : 0;
  }

  @Override
  FbxRecord parse() {
    Deque<FbxRecord> open = new ArrayDeque<>();
    FbxRecord parent = root;
    FbxRecord current = null;
    int at = skipBlanks(0);
    while (at < text.limit()) {
      byte first = text.get(at);
      int end = tokenEnd(at);
      int next = skipBlanks(end);
      if (first == '}' && !open.isEmpty()) {
        parent = open.pop();
        current = null;
      } else if (next < text.limit() && text.get(next) == ':' && isWord(first)) {
        current = add(parent, text, at, end - at, next + 1);
        next = skipBlanks(next + 1);
      } else if (current == null || first == '}' || first == ':') {
        throw problem(at, "expected the name of an FBX record, but found " + quoted(at, end));
      } else if (first == '{') {
        open.push(parent);
        LimitChecks.depth(open.size());
        parent = current;
        current = null;
      } else {
        current.end = end;
      }
      at = next;
    }
    if (!open.isEmpty()) {
      throw new IllegalArgumentException("is cut short: " + place(at) + " is inside braces");
    }
    return root;
  }

  @Override
  List<Object> values(FbxRecord record) {
    List<Object> values = new ArrayList<>(8);
    TextNumber number = new TextNumber(text);
    int at = skipBlanks(record.start);
    while (at < record.end && values.size() < MAX_VALUES) {
      int end = tokenEnd(at);
      if (text.get(at) == '"') {
        values.add(unescape(decode(text.slice(at + 1, end - at - 2))));
      } else if (!number.read(at, end)) {
        values.add(decode(text.slice(at, end - at)));
      } else if (number.isWhole()) {
        values.add(number.whole());
      } else {
        values.add(number.real());
      }
      at = skipBlanks(end);
    }
    return values;
  }

  @Override
  ByteBuffer array(FbxRecord record, Element element) {
    int head = skipBlanks(record.start);
    TextNumber number = new TextNumber(text);
    boolean counted = text.get(head) == '*';
    FbxRecord list = counted ? record.child("a") : record;
    long claimed = counted && number.read(head + 1, tokenEnd(head)) ? number.whole() : -1;
    if (claimed > text.limit()) {
      throw problem(head, "an array claims more values than the file has bytes: " + claimed);
    }
    // Each value but the last takes two bytes or more.
    long room = (list.end - list.start + 1L) / 2;
    ByteBuffer out = allocate((claimed < 0 ? room : Math.min(room, claimed)) * element.bytes);
    boolean bits = element == Element.FLOAT && version() >= FIRST_VERSION_WITH_BITS;
    for (int at = skipBlanks(list.start); at < list.end; ) {
      int end = tokenEnd(at);
      if (!number.read(at, end)) {
        throw problem(at, "expected a number, but found " + quoted(at, end));
      }
      if (!out.hasRemaining()) {
        // Files that were edited by hand keep their old count.
        out = allocate(room * element.bytes).put(out.flip());
      }
      if (number.isWhole() && element != Element.DOUBLE) {
        (bits ? Element.INT : element).put(out, number.whole());
      } else {
        element.put(out, number.real());
      }
      at = skipBlanks(end);
    }
    int count = out.position() / element.bytes;
    // An array that many objects share is read for each, with all the blanks in it.
    budget.spend(
        Math.max(
            0, Math.max(list.start, list.end) - record.start - (double) BYTES_PER_VALUE * count));
    if (count < claimed && !warnedOfCount) {
      warnedOfCount = true;
      source.warn(
          place(head)
              + ": "
              + record.name()
              + " claims "
              + claimed
              + " values, but holds "
              + count);
    }
    return out.flip();
  }

  /** Decodes base64, which may come in several strings. */
  @Override
  ByteBuffer content(FbxRecord record) {
    byte[] digits = new byte[256];
    for (int i = 0; i < BASE64.length(); i++) {
      digits[BASE64.charAt(i)] = (byte) (i + 1);
    }
    ByteBuffer out = allocate((record.end - record.start) * 3L / 4);
    for (int at = skipBlanks(record.start); at < record.end; at = skipBlanks(at)) {
      int pending = 0;
      int bits = 0;
      for (int end = tokenEnd(at); at < end; at++) {
        int digit = digits[text.get(at) & 0xFF] - 1;
        if (digit >= 0) {
          pending = pending << 6 | digit;
          bits += 6;
        }
        if (bits >= Byte.SIZE) {
          bits -= Byte.SIZE;
          out.put((byte) (pending >> bits));
        }
      }
    }
    return out.flip();
  }

  @Override
  String place(int offset) {
    int line = 1;
    for (int at = 0; at < offset; at++) {
      byte b = text.get(at);
      if (b == '\r' || (b == '\n' && (at == 0 || text.get(at - 1) != '\r'))) {
        line++;
      }
    }
    return "line " + line;
  }

  /** Passes over white space, commas and comments. */
  private int skipBlanks(int from) {
    boolean comment = false;
    for (int at = from; at < text.limit(); at++) {
      int b = text.get(at) & 0xFF;
      comment = b == ';' || (comment && b != '\n' && b != '\r');
      if (b > ' ' && b != ',' && !comment) {
        return at;
      }
    }
    return text.limit();
  }

  /** A token is a word, a string or one sign. */
  private int tokenEnd(int start) {
    int at = start + 1;
    if (isWord(text.get(start))) {
      while (at < text.limit() && isWord(text.get(at))) {
        at++;
      }
    } else if (text.get(start) == '"') {
      do {
        if (at == text.limit()) {
          throw new IllegalArgumentException(
              "is cut short: the string in " + place(start) + " has no end");
        }
      } while (text.get(at++) != '"');
    }
    return at;
  }

  private static boolean isWord(byte b) {
    return switch (b) {
      case ',', ':', ';', '"', '{', '}' -> false;
      default -> b < 0 || b > ' ';
    };
  }

  private String quoted(int start, int end) {
    String token = decode(text.slice(start, Math.min(end - start, 40)));
    return '"' + token.replaceAll("\\p{C}", "?") + '"';
  }

  /** An ampersand itself has no escape. */
  private static String unescape(String string) {
    return string.indexOf('&') < 0
        ? string
        : string.replace("&quot;", "\"").replace("&cr;", "\r").replace("&lf;", "\n");
  }
}
