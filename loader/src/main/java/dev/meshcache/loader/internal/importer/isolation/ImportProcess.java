package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.StoreException;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.importer.isolation.MessagePipe.Message;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One child JVM, as its parent sees it. It runs one import at a time. */
final class ImportProcess {
  private static final Duration START_LIMIT = Duration.ofMinutes(1);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(5);
  private static final int KEPT_OUTPUT_CHARS = 400;

  private final Process process;
  private final MessagePipe pipe;
  private final Thread outputReader;
  private volatile String output = "";
  private volatile boolean timedOut;
  private boolean started;
  private boolean accepted;
  private boolean idle;

  ImportProcess(Class<?> main) throws IOException {
    process = JavaCommand.create(main).start();
    pipe = new MessagePipe(process.getInputStream(), process.getOutputStream());
    outputReader = new Thread(this::keepLastOutput, "meshcache-assimp-output");
    outputReader.setDaemon(true);
    outputReader.start();
  }

  /**
   * Runs an import.
   *
   * @throws IOException if the child died, or was ended for taking too long
   */
  ModelData read(String format, SourceFiles source, ByteBuffer bytes, Duration limit)
      throws IOException {
    return run(limit, () -> requestImport(format, source, bytes));
  }

  /** Runs a texture job, and throws as {@link #read} does. */
  EncodedTexture encode(TextureJob job, Duration limit) throws IOException {
    return run(limit, () -> requestLevels(job));
  }

  private <T> T run(Duration limit, Exchange<T> exchange) throws IOException {
    idle = false;
    accepted = false;
    if (!started) {
      within(START_LIMIT, pipe::receive);
      started = true;
    }
    return within(limit, exchange);
  }

  /** Returns whether the last import came to an orderly end, so that the child can take another. */
  boolean isReusable() {
    return idle && !timedOut && process.isAlive();
  }

  /** Returns whether the child died before the last import could have been the cause. */
  boolean diedIdle() {
    return started && !accepted && !timedOut;
  }

  boolean hasStarted() {
    return started;
  }

  /** Ends the child, and says what became of it while it ran the named library. */
  String stopAndDescribe(Duration limit, String library) {
    kill();
    if (timedOut && started) {
      return "the import took longer than its time limit of "
          + limit.toMillis()
          + " ms, and was stopped";
    }
    try {
      outputReader.join(EXIT_LIMIT.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    String last = output.replaceAll("[\\p{C}\\s]+", " ").strip();
    return (started
            ? "the JVM that ran " + library + " crashed"
            : "the JVM to run " + library + " did not start")
        + (process.isAlive() ? "" : " (exit code " + process.exitValue() + ")")
        + (last.isEmpty() ? "" : ": " + last);
  }

  /** Ends the child and waits until it is gone. */
  void kill() {
    process.toHandle().destroyForcibly();
    process
        .onExit()
        .completeOnTimeout(process, EXIT_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private interface Exchange<T> {
    T run() throws IOException;
  }

  private <T> T within(Duration limit, Exchange<T> exchange) throws IOException {
    CompletableFuture<Boolean> expired = new CompletableFuture<>();
    CompletableFuture<Void> enforced =
        expired
            .completeOnTimeout(true, TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS)
            .thenAccept(
                late -> {
                  if (late) {
                    timedOut = true;
                    process.toHandle().destroyForcibly();
                  }
                });
    try {
      return exchange.run();
    } finally {
      expired.complete(false);
      enforced.join();
    }
  }

  private ModelData requestImport(String format, SourceFiles source, ByteBuffer bytes)
      throws IOException {
    Limits limits = source.limits();
    pipe.begin(Message.IMPORT).text(format);
    pipe.number(limits.maxFileBytes()).number(limits.maxDecodedBytes());
    pipe.number(limits.maxJsonDepth()).number(limits.maxObjects());
    pipe.text(source.name()).bytes(bytes).send();
    RuntimeException refusal = null;
    while (true) {
      switch (pipe.receive()) {
        case ACCEPTED -> accepted = true;
        case WARNING -> source.warn(pipe.readText());
        case FIND -> {
          RuntimeException thrown = answer(source, pipe.readText());
          refusal = refusal == null ? thrown : refusal;
        }
        case FAILED -> {
          String problem = pipe.readText();
          idle = true;
          throw refusal != null ? refusal : new ImportFailure(source.name(), problem);
        }
        case MODEL -> {
          ModelData model = unpack(pipe.fill(ScratchJob.direct(pipe.readCount())));
          idle = true;
          return model;
        }
        default -> throw new IOException("a message is out of turn");
      }
    }
  }

  private EncodedTexture requestLevels(TextureJob job) throws IOException {
    TextureMessages.sendJob(pipe, job);
    accepted = pipe.receive() == Message.ACCEPTED;
    Message answer = pipe.receive();
    if (answer == Message.LEVELS) {
      EncodedTexture levels = TextureMessages.readLevels(pipe);
      idle = true;
      return levels;
    }
    if (answer != Message.BAD_IMAGE && answer != Message.FAILED) {
      throw new IOException("a message is out of turn");
    }
    String problem = pipe.readText();
    idle = true;
    throw answer == Message.BAD_IMAGE
        ? new BadImageException(problem)
        : new IllegalArgumentException(problem);
  }

  /** Answers a look-up, and returns what it threw. */
  private @Nullable RuntimeException answer(SourceFiles source, String reference)
      throws IOException {
    ByteBuffer found;
    try {
      found = source.find(reference);
    } catch (RuntimeException refusal) {
      pipe.begin(Message.REFUSED).send();
      return refusal;
    }
    (found == null ? pipe.begin(Message.ABSENT) : pipe.begin(Message.FOUND).bytes(found)).send();
    return null;
  }

  private static ModelData unpack(ByteBuffer bundle) throws IOException {
    try {
      Model model = Bundles.read(bundle).get(ImportServer.MODEL_KEY);
      if (model == null) {
        throw new IOException("the answer holds no model");
      }
      return model.toData();
    } catch (StoreException damaged) {
      throw new IOException(damaged);
    }
  }

  private void keepLastOutput() {
    try (InputStream errors = process.getErrorStream()) {
      byte[] chunk = new byte[KEPT_OUTPUT_CHARS];
      String kept = "";
      for (int length = errors.read(chunk); length >= 0; length = errors.read(chunk)) {
        kept += new String(chunk, 0, length, StandardCharsets.UTF_8);
        kept = kept.substring(Math.max(0, kept.length() - KEPT_OUTPUT_CHARS));
        output = kept;
      }
    } catch (IOException closed) {
      output = "";
    }
  }
}
