package dev.meshcache.loader.internal.freshness;

import static java.util.Objects.requireNonNull;

import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.Lookups;
import dev.meshcache.loader.internal.source.References;
import dev.meshcache.loader.internal.source.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the files of an origin are now, and their states. Reads no content until asked. */
public final class SourceScan {
  private static final int NO_CHANGE = -2;

  /** The position of the model's own file, beside those of its references. */
  public static final int SOURCE = -1;

  private final Origin origin;
  private final Stamp stamp = new Stamp();
  private final @Nullable FileState source;
  private final @Nullable References references;
  private final @Nullable FileState[] files;
  private final boolean[] refused;
  private int changed = NO_CHANGE;
  private @Nullable Content found;

  /** Looks for each file, and tells {@code lookups} where it looked for the references. */
  public SourceScan(AssetRoot root, Path model, Origin origin, @Nullable Lookups lookups) {
    this.origin = origin;
    source = FileState.ifPresent(model);
    stamp.add(source);
    files = new FileState[origin.referenceCount()];
    refused = new boolean[files.length];
    references = files.length == 0 ? null : new References(root, model, lookups);
    for (int i = 0; references != null && i < files.length; i++) {
      try {
        files[i] = references.locate(origin.reference(i));
        stamp.add(files[i]);
      } catch (IOException refusal) {
        refused[i] = true;
        stamp.addRefusal();
      }
    }
  }

  public Stamp stamp() {
    return stamp;
  }

  /** Reads the files, up to the first that differs from the origin. */
  public boolean contentMatches(long maxFileBytes) {
    for (int i = SOURCE; i < files.length; i++) {
      Content recorded = i == SOURCE ? origin.source() : origin.content(i);
      found = contentOf(i, recorded, maxFileBytes);
      if (!found.matches(recorded)) {
        changed = i;
        return false;
      }
    }
    return true;
  }

  /** Returns the position of the file that did not match. */
  public int changed() {
    return changed;
  }

  /** Returns what was found in the place of the file that did not match. */
  public Content found() {
    return found != null ? found : Content.ABSENT;
  }

  /** Returns the line ends of the file that did not match, if nothing else in it has changed. */
  public @Nullable LineEnds changedLineEnds() {
    Content recorded = changed == SOURCE ? origin.source() : origin.content(changed);
    FileState file = changed == SOURCE ? source : files[changed];
    long size = found().size();
    // Converting changes the size, and at most doubles it.
    if (file == null
        || size == recorded.size()
        || Math.max(size, recorded.size()) > 2 * Math.min(size, recorded.size())) {
      return null;
    }
    LineEnds before = size > recorded.size() ? LineEnds.LF : LineEnds.CRLF;
    try {
      return before.contentOf(pathOf(changed, file)).matches(recorded) ? before.other() : null;
    } catch (IOException unreadable) {
      return null;
    }
  }

  private Path pathOf(int index, FileState file) throws IOException {
    return index == SOURCE ? file.path() : requireNonNull(references).admit(file);
  }

  private Content contentOf(int index, Content recorded, long maxFileBytes) {
    FileState file = index == SOURCE ? source : files[index];
    if (file == null) {
      return index != SOURCE && refused[index] ? Content.REFUSED : Content.ABSENT;
    }
    try {
      Path path = pathOf(index, file);
      if (file.size() == recorded.size() && file.isRegular()) {
        return Content.read(path, file.size(), null);
      }
      boolean readable = file.isRegular() && file.size() <= maxFileBytes && Files.isReadable(path);
      // The size alone differs, so the hash is not worth a read.
      return readable ? new Content(file.size(), recorded.sha256()) : Content.REFUSED;
    } catch (IOException unreadable) {
      return Content.REFUSED;
    }
  }
}
