package dev.meshcache.loader.internal.load;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the importer of a file by its name: the user's, latest first, then the built-in ones. */
public final class ImporterRegistry {
  private final List<UserImporter> users;
  private final BuiltInImporters builtIn;

  public ImporterRegistry(List<UserImporter> users, BuiltInImporters builtIn) {
    this.users = List.copyOf(users);
    this.builtIn = builtIn;
  }

  boolean reads(String name) {
    return userImporter(name) != null || builtIn.version(AssetRoot.extension(name)) != null;
  }

  boolean isReadByUser(String name) {
    return userImporter(name) != null;
  }

  /** Returns the version of the file's importer, or null if there is none. */
  @Nullable String version(String name) {
    UserImporter user = userImporter(name);
    return user != null ? user.version() : builtIn.version(AssetRoot.extension(name));
  }

  /** Lets a fresh JVM load the request's importer beside the rest of an import's classes. */
  public void prepare(LoadRequest request) {
    if (request.refusal() == null) {
      builtIn.prepare(request.importerVersion());
    }
  }

  /** Reads a file whose name has a {@link #version}. */
  ModelData read(SourceFiles source) throws IOException {
    UserImporter user = userImporter(source.name());
    return user != null
        ? user.read(source)
        : builtIn.read(AssetRoot.extension(source.name()), source);
  }

  /**
   * Runs a texture job: in a child JVM if imports are isolated, whichever importer read the model.
   */
  public EncodedTexture encode(TextureJob job) {
    return builtIn.encode(job);
  }

  private @Nullable UserImporter userImporter(String name) {
    for (int i = users.size() - 1; i >= 0; i--) {
      for (String extension : users.get(i).extensions()) {
        int dot = name.length() - extension.length() - 1;
        if (name.startsWith(".", dot)
            && name.regionMatches(true, dot + 1, extension, 0, extension.length())) {
          return users.get(i);
        }
      }
    }
    return null;
  }

  /** Closes the built-in importers. The user's are the user's to close. */
  public void close() {
    builtIn.close();
  }
}
