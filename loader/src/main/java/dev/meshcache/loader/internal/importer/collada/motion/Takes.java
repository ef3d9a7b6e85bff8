package dev.meshcache.loader.internal.importer.collada.motion;

import dev.meshcache.loader.internal.importer.collada.document.Document;
import dev.meshcache.loader.internal.importer.collada.document.Element;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Sorts a file's channels into those that play together. */
final class Takes {
  /** Channels that play from one of the file's times to another. */
  record Take(String name, double start, double end, List<Channel> channels) {}

  private record Value(Element target, int index) {}

  private final Document document;
  private final Channels channels;
  private final List<Take> takes = new ArrayList<>();
  private final Set<Channel> taken = new HashSet<>();

  private Takes(Document document, Channels channels) {
    this.document = document;
    this.channels = channels;
  }

  /** Returns the file's clips, and then what is in none of them. */
  static List<Take> of(Document document, Channels channels) {
    Takes all = new Takes(document, channels);
    document.all("animation_clip").forEach(all::addClip);
    List<Element> animations = new ArrayList<>();
    for (Element library : document.all("library_animations")) {
      animations.addAll(library.children("animation"));
    }
    all.addRest(animations);
    return all.takes;
  }

  private void addClip(Element clip) {
    List<Element> animations = new ArrayList<>();
    for (Element instance : clip.children("instance_animation")) {
      Element animation = document.find("animation", instance.get("url"));
      if (!animation.exists()) {
        String url = instance.get("url");
        document.warnings.once("animation " + url + " is not in the file, and is left out");
      }
      animations.add(animation);
    }
    List<Channel> played = channels.within(animations);
    taken.addAll(played);
    double start = document.number(clip, "start", 0);
    double end = document.number(clip, "end", Double.NaN);
    // Some writers put 0 for an end that they do not know.
    add(
        clip.name(),
        start,
        end >= start && (end != 0 || start < 0) ? end : lastKey(played),
        played);
  }

  /**
   * All animations run on one timeline. Those that drive the same number cannot, and so are
   * alternatives: several actions, saved without clips.
   */
  private void addRest(List<Element> animations) {
    List<Channel> all = untaken(animations);
    if (claim(all, new HashSet<>())) {
      String name = animations.size() == 1 ? animations.get(0).get("name") : "";
      add(name.isEmpty() ? "animation" : name, all);
      return;
    }
    Deque<Element> pending = new ArrayDeque<>(animations);
    Set<Value> claimed = new HashSet<>();
    List<Channel> run = new ArrayList<>();
    String name = "";
    while (!pending.isEmpty()) {
      Element animation = pending.pop();
      List<Channel> own = untaken(List.of(animation));
      if (!animation.child("channel").exists() && !claim(own, new HashSet<>())) {
        List<Element> inner = animation.children("animation");
        Collections.reverse(inner);
        inner.forEach(pending::push);
      } else if (own.stream().map(each -> each.target().parent()).distinct().count() > 1) {
        add(animation.name(), own);
      } else {
        // An action may be a row of animations, each for one node or one channel.
        if (!claim(own, claimed)) {
          add(name, run);
          run = new ArrayList<>();
          claimed = new HashSet<>();
          claim(own, claimed);
        }
        name = run.isEmpty() ? animation.name() : name;
        run.addAll(own);
      }
    }
    add(name, run);
  }

  private List<Channel> untaken(List<Element> animations) {
    List<Channel> found = channels.within(animations);
    found.removeIf(taken::contains);
    return found;
  }

  /** Notes the numbers that channels drive, and returns false if one is driven twice. */
  private boolean claim(List<Channel> played, Set<Value> claimed) {
    boolean alone = true;
    for (Channel channel : played) {
      document.budget.spend(64.0 * channel.curve().width);
      for (int i = 0; i < channel.curve().width; i++) {
        alone &= claimed.add(new Value(channel.target(), channel.first() + i));
      }
    }
    return alone;
  }

  private void add(String name, List<Channel> played) {
    double first = played.stream().mapToDouble(each -> each.curve().start()).min().orElse(0);
    add(name, Math.min(0, first), lastKey(played), played);
  }

  private void add(String name, double start, double end, List<Channel> played) {
    if (!played.isEmpty()) {
      takes.add(new Take(name, start, end, played));
    }
  }

  private static double lastKey(List<Channel> played) {
    return played.stream().mapToDouble(each -> each.curve().end()).max().orElse(0);
  }
}
