package dev.meshcache.loader.internal.freshness;

import static java.util.Objects.requireNonNull;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.source.AssetRoot;
import dev.meshcache.loader.internal.source.FileState;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.LoadRequest;
import dev.meshcache.loader.internal.source.References;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.source.Stamp;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Gives an importer private copies of its files, and notes each one that it asks for. */
public final class RecordingSource implements SourceFiles {
  private static final int MAX_WARNINGS = 1000;

  private record Copy(ByteBuffer bytes, Content content) {}

  private final LoadRequest request;
  private final Limits limits;
  private final @Nullable References references;
  private final LongConsumer beforeReading;
  private final Scratch scratch;
  private final Stamp stamp = new Stamp();
  private final Map<String, Content> asked = new LinkedHashMap<>();
  private final Map<String, ByteBuffer> answers = new HashMap<>();
  private final Map<String, ImportFailure> refusals = new HashMap<>();
  private final Map<Path, Copy> copies = new HashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Copy source;
  private long referencedBytes;
  private long decodedBytes;

  /** Reads the source. Tells {@code beforeReading} the size of each further file. */
  public RecordingSource(
      LoadRequest request,
      AssetRoot root,
      Limits limits,
      LongConsumer beforeReading,
      Scratch scratch)
      throws IOException {
    this.scratch = scratch;
    this.request = request;
    this.limits = limits;
    this.beforeReading = beforeReading;
    Path file = request.file();
    references = file == null ? null : new References(root, file, null);
    source = file == null ? copy(requireNonNull(request.bytes())) : read(file);
  }

  private Copy copy(ByteBuffer given) throws IOException {
    checkSize(given.remaining());
    ByteBuffer bytes = Slices.append(given, scratch.allocate(given.remaining())).flip();
    return new Copy(bytes, Content.of(bytes));
  }

  private Copy read(Path path) throws IOException {
    FileState file = FileState.of(path);
    stamp.add(file);
    if (!file.isRegular()) {
      throw new IOException(file.isDirectory() ? "is a folder" : "is not a regular file");
    }
    if (request.importerVersion() == null) {
      throw new IOException(request.describeMissingImporter());
    }
    checkSize(file.size());
    return read(path, file.size());
  }

  private Copy read(Path path, long size) throws IOException {
    ByteBuffer bytes = scratch.allocate((int) size);
    Content content = Content.read(path, size, bytes);
    return new Copy(bytes.flip(), content);
  }

  private void checkSize(long size) throws IOException {
    if (size > limits.maxFileBytes()) {
      throw new IOException(
          "has " + size + " bytes, more than the file size limit of " + limits.maxFileBytes());
    }
  }

  @Override
  public String name() {
    return request.name();
  }

  @Override
  public ByteBuffer bytes() {
    return view(source.bytes());
  }

  @Override
  public @Nullable ByteBuffer find(String reference) {
    if (references == null) {
      return null;
    }
    // Each reference is answered once, so that the importer and the origin see the same files.
    if (!asked.containsKey(reference)) {
      if (asked.size() >= limits.maxObjects()) {
        throw new ImportFailure(
            name(), "refers to more files than the limit of " + limits.maxObjects());
      }
      asked.put(reference, Content.REFUSED);
      try {
        asked.put(reference, answer(references, reference));
      } catch (IOException e) {
        String problem = "the reference \"" + reference + "\" " + ImportFailure.describe(e);
        refusals.put(reference, new ImportFailure(name(), problem, e));
      }
    }
    ImportFailure refusal = refusals.get(reference);
    if (refusal != null) {
      throw refusal;
    }
    ByteBuffer bytes = answers.get(reference);
    return bytes == null ? null : view(bytes);
  }

  private Content answer(References from, String reference) throws IOException {
    FileState file;
    try {
      file = from.locate(reference);
    } catch (IOException refusal) {
      stamp.addRefusal();
      throw refusal;
    }
    stamp.add(file);
    if (file == null) {
      return Content.ABSENT;
    }
    Path real = from.admit(file);
    Copy copy = copies.get(real);
    if (copy == null) {
      checkSize(file.size());
      if (file.size() > limits.maxDecodedBytes() - referencedBytes) {
        throw new IOException(
            "takes the model's files past the limit of " + limits.maxDecodedBytes() + " bytes");
      }
      referencedBytes += file.size();
      beforeReading.accept(file.size());
      copy = read(real, file.size());
      copies.put(real, copy);
    }
    answers.put(reference, copy.bytes());
    return copy.content();
  }

  private static ByteBuffer view(ByteBuffer bytes) {
    return bytes.slice().asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public ByteBuffer allocate(long bytes) {
    if (bytes < 0 || bytes > limits.maxDecodedBytes() - decodedBytes) {
      throw new ImportFailure(
          name(), "decodes to more than the limit of " + limits.maxDecodedBytes() + " bytes");
    }
    if (bytes > Scratch.MAX_BYTES) {
      throw new ImportFailure(
          name(), "needs a buffer of " + bytes + " bytes, more than the limit of 2 GiB");
    }
    decodedBytes += bytes;
    return scratch.allocate((int) bytes);
  }

  @Override
  public void warn(String message) {
    warnings.add(warnings.size() < MAX_WARNINGS ? message : "further warnings are left out");
  }

  @Override
  public Limits limits() {
    return limits;
  }

  public Set<String> warnings() {
    return warnings;
  }

  /** Returns the states that the files had before they were read. */
  public Stamp stamp() {
    return stamp;
  }

  public long sourceBytes() {
    return source.content().size() + referencedBytes;
  }

  public long decodedBytes() {
    return decodedBytes;
  }

  /** Returns the origin of a model that is made from what has been read. */
  public Origin origin(String options, String transformsVersion) {
    String importer = requireNonNull(request.importerVersion());
    return Origin.of(importer, options, transformsVersion, source.content(), asked);
  }
}
