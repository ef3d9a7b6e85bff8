package dev.meshcache.loader.internal.source;

import dev.meshcache.internal.bytes.Lease;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one call wants loaded, from a file or from bytes. For one thread at a time. */
public final class LoadRequest {
  private final String name;
  private final @Nullable Path file;
  private final @Nullable ByteBuffer bytes;
  private final @Nullable String importerVersion;
  private String key;
  private Lease lease = Lease.FOREVER;
  private byte @Nullable [] staleOrigin;
  private @Nullable ImportFailure refusal;

  /** Takes either a file or bytes. */
  public LoadRequest(
      String name,
      @Nullable Path file,
      @Nullable ByteBuffer bytes,
      @Nullable String importerVersion,
      String key) {
    this.name = name;
    this.file = file;
    this.bytes = bytes;
    this.importerVersion = importerVersion;
    this.key = key;
  }

  /** Returns the name to show in messages, whose extension chooses the importer. */
  public String name() {
    return name;
  }

  public @Nullable Path file() {
    return file;
  }

  public @Nullable ByteBuffer bytes() {
    return bytes;
  }

  /** Returns null if no importer reads this kind of file. */
  public @Nullable String importerVersion() {
    return importerVersion;
  }

  /** Returns a good guess at first, and the exact key once the guess has missed. */
  public String key() {
    return key;
  }

  /** Returns for how long the model, and all else that is read from the store, may be touched. */
  public Lease lease() {
    return lease;
  }

  public void lease(Lease next) {
    lease = next;
  }

  public void correctKey(String exact) {
    key = exact;
    staleOrigin = null;
  }

  /** Notes a stored origin as out of date, so that this load hashes the files for it once. */
  public void markStale(byte[] origin) {
    staleOrigin = origin;
  }

  public boolean isMarkedStale(byte[] origin) {
    return Arrays.equals(staleOrigin, origin);
  }

  public void clearStaleMark() {
    staleOrigin = null;
  }

  /** Returns why nothing need be imported: there is no source, and the packs cannot serve. */
  public @Nullable ImportFailure refusal() {
    return refusal;
  }

  public void refuse(ImportFailure failure) {
    refusal = failure;
  }

  /** Returns the problem of a request that has no {@link #importerVersion}. */
  public String describeMissingImporter() {
    String extension = AssetRoot.extension(name);
    if (extension.isEmpty()) {
      return "has no extension to choose an importer by";
    }
    String problem = "no importer reads ." + extension + " files";
    return FurtherFormats.isReadable(extension)
        ? problem + ", unless you opt in with uncheckedFormats or --unchecked-formats " + extension
        : problem;
  }
}
