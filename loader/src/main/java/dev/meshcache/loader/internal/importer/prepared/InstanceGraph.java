package dev.meshcache.loader.internal.importer.prepared;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The graph of objects that hold copies of each other. Assimp expands it without looking, so a loop
 * would crash it, and thirty doublings would take all memory.
 */
public final class InstanceGraph {
  private final ParserBudget budget;
  private final List<Item> items = new ArrayList<>();
  private final Map<String, Item> byId = new HashMap<>();

  /** An object, with those that it holds. */
  public static final class Item {
    private final List<Item> children = new ArrayList<>();
    private final List<String> references = new ArrayList<>();
    private int visited = -1;
    private long size = 1;
    private int depth = 1;
    private double bytes = ParserBudget.NODE;
    private boolean held;
    private boolean done;

    /** Adds to the memory that each copy takes. */
    public void weigh(double more) {
      bytes += more;
    }

    public void hold(Item child) {
      children.add(child);
      child.held = true;
    }

    public void refer(String id) {
      references.add(id);
    }
  }

  public InstanceGraph(ParserBudget budget) {
    this.budget = budget;
  }

  public Item add(@Nullable String id) {
    budget.spend(ParserBudget.NODE / 4.0);
    Item item = new Item();
    items.add(item);
    if (id != null) {
      byId.putIfAbsent(id, item);
    }
    return item;
  }

  /** Refuses loops, and expansions past the limits. */
  public void check(SourceFiles source) {
    for (Item item : items) {
      item.references.stream().map(byId::get).filter(Objects::nonNull).forEach(item::hold);
    }
    Deque<Item> path = new ArrayDeque<>();
    for (Item root : items) {
      path.push(root);
      while (!path.isEmpty()) {
        Item item = path.element();
        if (item.done) {
          path.pop();
        } else if (++item.visited < item.children.size()) {
          Item child = item.children.get(item.visited);
          if (child.visited >= 0 && !child.done) {
            throw new IllegalArgumentException("has a node that holds an instance of itself");
          }
          path.push(child);
        } else {
          for (Item child : item.children) {
            item.size += child.size;
            item.bytes += child.bytes;
            item.depth = Math.max(item.depth, child.depth + 1);
          }
          LimitChecks.count(source, item.size, "nodes");
          LimitChecks.depth(item.depth);
          item.done = true;
        }
      }
    }
    items.stream().filter(item -> !item.held).forEach(item -> budget.spend(item.bytes));
  }
}
