package dev.meshcache.loader;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the importer of a file by its name: the user's, latest first, then the built-in ones. */
final class Importers {
  private final List<Importer> custom;
  private final BuiltInImporters builtIn;

  Importers(List<Importer> custom, @Nullable Duration isolation) {
    this.custom = List.copyOf(custom);
    this.builtIn = new BuiltInImporters(isolation);
  }

  @Nullable Importer find(String name) {
    for (int i = custom.size() - 1; i >= 0; i--) {
      for (String extension : custom.get(i).extensions()) {
        int dot = name.length() - extension.length() - 1;
        if (name.startsWith(".", dot)
            && name.regionMatches(true, dot + 1, extension, 0, extension.length())) {
          return custom.get(i);
        }
      }
    }
    String extension = AssetRoot.extension(name);
    String version = builtIn.version(extension);
    return version == null ? null : new BuiltIn(extension, version);
  }

  /** Closes the built-in importers. The user's are the user's to close. */
  void close() {
    builtIn.close();
  }

  private final class BuiltIn implements Importer {
    private final String extension;
    private final String version;

    BuiltIn(String extension, String version) {
      this.extension = extension;
      this.version = version;
    }

    @Override
    public String version() {
      return version;
    }

    @Override
    public Set<String> extensions() {
      return Set.of(extension);
    }

    @Override
    public ModelData read(ImportSource source) throws IOException {
      try {
        return builtIn.read(extension, new Files(source));
      } catch (ImportFailure e) {
        throw new ImportException(e.file(), e.problem(), e.getCause());
      }
    }
  }

  private record Files(ImportSource source) implements SourceFiles {
    @Override
    public String name() {
      return source.name();
    }

    @Override
    public ByteBuffer bytes() {
      return source.bytes();
    }

    @Override
    public @Nullable ByteBuffer find(String reference) {
      try {
        return source.find(reference);
      } catch (ImportException e) {
        throw new ImportFailure(e.file(), e.problem(), e.getCause());
      }
    }

    @Override
    public ByteBuffer allocate(long bytes) {
      try {
        return source.allocate(bytes);
      } catch (ImportException e) {
        throw new ImportFailure(e.file(), e.problem(), e.getCause());
      }
    }

    @Override
    public void warn(String message) {
      source.warn(message);
    }

    @Override
    public Limits limits() {
      return source.limits().values();
    }
  }
}
