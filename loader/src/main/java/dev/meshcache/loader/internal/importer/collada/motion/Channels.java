package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import dev.meshcache.loader.internal.importer.collada.document.Sources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the address of each {@code <channel>} to what it drives. */
final class Channels {
  private static final Pattern SELECTOR =
      Pattern.compile("(?:\\.(ANGLE|[XYZWRGBASTPQUV])|\\((\\d{1,9})\\)(?:\\((\\d{1,9})\\))?)$");
  private static final int ORDER = 4;

  private final Document document;
  private final Sources sources;
  private final Map<Element, Optional<Curve>> curves = new HashMap<>();
  private final Map<Element, Channel> channels = new HashMap<>();

  /** The sources of morph weights, by themselves and by their arrays. */
  private final Map<Element, Element> weights = new HashMap<>();

  /** An element, and one or two indices into it, which are -1 if they are not given. */
  private record Address(Element target, int index, int second) {}

  Channels(Document document, Sources sources) {
    this.document = document;
    this.sources = sources;
    for (Element morph : document.all("morph")) {
      Element source = sources.of(morph.child("targets").input("MORPH_WEIGHT"));
      weights.put(source, source);
      weights.put(sources.array(source), source);
    }
    weights.remove(Element.NONE);
    Map<Element, Address> addresses = new LinkedHashMap<>();
    document.all("channel").forEach(each -> addresses.put(each, address(each.get("target"))));
    boolean rowFirst = addresses.entrySet().stream().anyMatch(this::showsRowFirst);
    addresses.forEach((channel, address) -> bind(channel, address, rowFirst));
  }

  /** Returns the channels at or below some animations that can be played. */
  List<Channel> within(List<Element> animations) {
    List<Channel> found = new ArrayList<>();
    Deque<Element> pending = new ArrayDeque<>(animations);
    while (!pending.isEmpty()) {
      for (Element child : document.visit(pending.remove())) {
        if (child.is("animation")) {
          pending.add(child);
        } else if (channels.containsKey(child)) {
          found.add(channels.get(child));
        }
      }
    }
    return found;
  }

  /**
   * Most writers address a matrix by column and then row, but some by row first. Those show
   * themselves by seeming to move the last row, which is always zero.
   */
  private boolean showsRowFirst(Map.Entry<Element, Address> channel) {
    Address address = channel.getValue();
    return address.second() == ORDER - 1
        && address.index() < ORDER - 1
        && curve(channel.getKey()).filter(curve -> !curve.isAlways(0)).isPresent();
  }

  private void bind(Element channel, Address address, boolean rowFirst) {
    Curve curve = curve(channel).orElse(null);
    if (curve == null) {
      return;
    }
    Element target = weights.getOrDefault(address.target(), address.target());
    long first = Math.max(0, address.index());
    if (address.second() >= 0) {
      first = rowFirst ? first * ORDER + address.second() : (long) address.second() * ORDER + first;
    } else if (address.index() < 0 && target.is("rotate") && curve.width == 1) {
      first = Step.ANGLE;
    }
    int size = weights.containsKey(target) ? Integer.MAX_VALUE : Step.size(target);
    if (first < size) {
      channels.put(channel, new Channel(curve, target, (int) first));
    } else if (!curve.isConstant()) {
      String why = target.exists() ? "glTF cannot move that" : "the file has no such target";
      leaveOut(channel, why);
    }
  }

  private Optional<Curve> curve(Element channel) {
    Element sampler = document.findNear(channel.parent(), "sampler", channel.get("source"));
    return curves.computeIfAbsent(
        sampler,
        added -> {
          Curve curve = new Curve(document, sources, sampler);
          boolean keyed = sources.of(sampler.input("INPUT")).exists();
          String fault = keyed ? curve.fault() : "its keys are not in the file";
          if (fault != null) {
            leaveOut(channel, fault);
          }
          return fault != null || curve.isEmpty() ? Optional.empty() : Optional.of(curve);
        });
  }

  private void leaveOut(Element channel, String why) {
    document.warnings.once(
        why, () -> "the animation of \"" + channel.get("target") + "\" is left out: " + why);
  }

  private Address address(String target) {
    Matcher selector = SELECTOR.matcher(target);
    Element element =
        selector.find() ? element(target.substring(0, selector.start())) : Element.NONE;
    if (!element.exists()) {
      // A name may itself end like a selector.
      return new Address(element(target), -1, -1);
    }
    String member = selector.group(1);
    if (member != null) {
      int index = member.equals("ANGLE") ? Step.ANGLE : "XYZWRGBASTPQUV".indexOf(member) % ORDER;
      return new Address(element, index, -1);
    }
    int second = selector.group(3) == null ? -1 : Integer.parseInt(selector.group(3));
    return new Address(element, Integer.parseInt(selector.group(2)), second);
  }

  /** Follows an ID and the scoped IDs after it. */
  private Element element(String path) {
    int slash = path.indexOf('/');
    String id = slash < 0 ? path : path.substring(0, slash);
    Element element = slash < 0 ? Element.NONE : document.find("node", id);
    element = element.or(document.findAny(id));
    while (slash >= 0) {
      int next = path.indexOf('/', slash + 1);
      String sid = path.substring(slash + 1, next < 0 ? path.length() : next);
      // Weights are also addressed by their own ID after that of their controller.
      Element named = document.findAny(sid);
      element = weights.containsKey(named) ? named : scoped(element, sid);
      slash = next;
    }
    return element;
  }

  private Element scoped(Element scope, String sid) {
    return sid.isEmpty() ? Element.NONE : document.findScoped(scope, sid);
  }
}
