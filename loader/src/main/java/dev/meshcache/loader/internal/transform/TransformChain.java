package dev.meshcache.loader.internal.transform;

import dev.meshcache.ModelData;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What is done to a model between its import and the store.
 *
 * @param keySuffix names the steps and their settings, in keys and origins
 * @param version changes when the same steps would give other output
 * @param steps in the order in which they run; several threads may call each at once
 */
public record TransformChain(
    String keySuffix, String version, List<UnaryOperator<ModelData>> steps) {
  public TransformChain {
    steps = List.copyOf(steps);
  }

  public ModelData apply(ModelData data) {
    ModelData result = data;
    for (UnaryOperator<ModelData> step : steps) {
      result = step.apply(result);
    }
    return result;
  }
}
