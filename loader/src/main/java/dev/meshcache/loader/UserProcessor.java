package dev.meshcache.loader;

import dev.meshcache.ModelData;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.source.ProcessorFailure;
import java.nio.charset.StandardCharsets;

/** Runs a user's processor, which may keep what it is given and may throw anything. */
final class UserProcessor implements Processor {
  private static final int MAX_ID_LENGTH = 1024;

  private final Processor processor;
  private final String id;

  UserProcessor(Processor processor) {
    this.processor = processor;
    this.id = processor.id();
    if (id == null
        || id.isBlank()
        || id.length() > MAX_ID_LENGTH
        || !StandardCharsets.UTF_8.newEncoder().canEncode(id)) {
      throw new IllegalArgumentException(
          "the ID of "
              + processor.getClass().getName()
              + " must be valid Unicode, not blank, and at most "
              + MAX_ID_LENGTH
              + " characters long");
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public ModelData process(ModelData model) {
    ScratchJob.shareWithUser();
    ModelData result;
    try {
      result = processor.process(model);
    } catch (Throwable thrown) {
      // Other languages throw any Throwable without declaring it.
      throw new ProcessorFailure("processor \"" + id + "\" failed with " + thrown, thrown);
    }
    if (result == null) {
      throw new ProcessorFailure("processor \"" + id + "\" returned null", null);
    }
    return result;
  }
}
