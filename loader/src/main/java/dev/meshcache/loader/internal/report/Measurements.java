package dev.meshcache.loader.internal.report;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.internal.access.StoreAccess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What a report has measured so far. The public {@code Footprint} is made from it. Thread-safe. */
public final class Measurements {
  private final List<ModelSizes> models = new ArrayList<>();
  private final List<Map.Entry<String, String>> skipped = new ArrayList<>();
  private final RoundingErrors errors = new RoundingErrors();

  /** Measures every model of a store, which does not count as a use. */
  public static Measurements of(ModelStore store) {
    Measurements all = new Measurements();
    for (String key : store.keys()) {
      Model model = StoreAccess.peek(store, key);
      if (model == null) {
        all.skip(key, "its entry is damaged, or has just been removed");
      } else {
        all.add(ModelSizes.of(key, model, Contents.of(model)));
        all.errors.add(model);
      }
    }
    return all;
  }

  public synchronized void add(ModelSizes model) {
    models.add(model);
  }

  public synchronized void skip(String name, String problem) {
    skipped.add(Map.entry(name, problem));
  }

  /** Returns the models, by key. */
  public synchronized List<ModelSizes> models() {
    return models.stream().sorted(Comparator.comparing(ModelSizes::key)).toList();
  }

  /** Returns the name and the problem of each model that could not be measured, by name. */
  public synchronized List<Map.Entry<String, String>> skipped() {
    return skipped.stream().sorted(Map.Entry.comparingByKey()).toList();
  }

  public RoundingErrors errors() {
    return errors;
  }
}
