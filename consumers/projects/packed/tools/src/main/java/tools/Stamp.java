package tools;

import dev.meshcache.ModelData;
import dev.meshcache.loader.Processor;
import java.nio.charset.StandardCharsets;

/** Attaches a text, and says that it ran. */
public final class Stamp implements Processor {
  @Override
  public String id() {
    return "stamp/1";
  }

  @Override
  public ModelData process(ModelData model) {
    System.out.println("stamped a model");
    return model.toBuilder().attachment("stamp", StandardCharsets.UTF_8.encode(Ink.text())).build();
  }
}
