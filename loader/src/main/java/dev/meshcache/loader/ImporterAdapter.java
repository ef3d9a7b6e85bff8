package dev.meshcache.loader;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.load.UserImporter;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a user's importer, which sees public types only. */
final class ImporterAdapter implements UserImporter {
  private final Importer importer;
  private final ImportLimits limits;

  ImporterAdapter(Importer importer, ImportLimits limits) {
    this.importer = importer;
    this.limits = limits;
  }

  @Override
  public String version() {
    return importer.version();
  }

  @Override
  public Set<String> extensions() {
    return importer.extensions();
  }

  @Override
  public ModelData read(SourceFiles source) throws IOException {
    try {
      return importer.read(new SourceView(source, limits));
    } catch (ImportException e) {
      throw e.toFailure();
    }
  }

  private record SourceView(SourceFiles files, ImportLimits limits) implements ImportSource {
    @Override
    public String name() {
      return files.name();
    }

    @Override
    public ByteBuffer bytes() {
      return files.bytes();
    }

    @Override
    public @Nullable ByteBuffer find(String reference) {
      try {
        return files.find(reference);
      } catch (ImportFailure refusal) {
        throw ImportException.of(refusal);
      }
    }

    @Override
    public ByteBuffer allocate(long bytes) {
      try {
        return files.allocate(bytes);
      } catch (ImportFailure refusal) {
        throw ImportException.of(refusal);
      }
    }

    @Override
    public void warn(String message) {
      files.warn(message);
    }
  }
}
