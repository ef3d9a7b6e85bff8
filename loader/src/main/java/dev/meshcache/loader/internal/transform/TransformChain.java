package dev.meshcache.loader.internal.transform;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.Limits;
import java.util.List;

/**
 * What is done to a model between its import and the store.
 *
 * @param keySuffix names the steps and their settings, in keys and origins
 * @param version changes when the same steps would give other output
 * @param steps in the order in which they run; several threads may call each at once
 */
public record TransformChain(String keySuffix, String version, List<Step> steps) {
  /** One transform, which pays the budget for the streams that it makes. */
  public interface Step {
    ModelData apply(ModelData data, StreamBudget budget);
  }

  public TransformChain {
    steps = List.copyOf(steps);
  }

  public ModelData apply(ModelData data, Limits limits) {
    ModelData result = data;
    for (Step step : steps) {
      StreamBudget budget = new StreamBudget(result, limits);
      result = step.apply(result, budget);
      budget.check(result);
    }
    return result;
  }
}
