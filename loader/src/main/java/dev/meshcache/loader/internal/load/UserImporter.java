package dev.meshcache.loader.internal.load;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.util.Set;

/** A user's {@code Importer}, which describes each method, as the cache calls it. */
public interface UserImporter {
  String version();

  Set<String> extensions();

  ModelData read(SourceFiles source) throws IOException;
}
