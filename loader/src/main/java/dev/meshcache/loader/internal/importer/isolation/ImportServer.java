package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.Model;
import dev.meshcache.ModelData;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.importer.isolation.MessagePipe.Message;
import dev.meshcache.loader.internal.importer.prepared.LimitChecks;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
import dev.meshcache.loader.internal.texture.TextureJob;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * The child JVM. Its main thread does nothing but read standard input, which ends when the parent
 * does, however that dies; so the child goes too, even while Assimp hangs.
 */
public final class ImportServer {
  static final String MODEL_KEY = "model";

  /** After a model of this size, memory goes back to the system before the child falls idle. */
  private static final long LARGE_BYTES = 16 << 20;

  private final FormatReader reader;
  private final MessagePipe pipe =
      new MessagePipe(System.in, new FileOutputStream(FileDescriptor.out));
  private final BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();

  private record Answer(Message message, @Nullable ByteBuffer bytes) {}

  /** Reads a file in the format that the parent named. */
  public interface FormatReader {
    ModelData read(String format, SourceFiles source);
  }

  private ImportServer(FormatReader reader) {
    this.reader = reader;
  }

  /** Serves imports until the parent is gone, and then halts the JVM. */
  public static void serve(FormatReader reader) {
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          System.err.println(failure);
          Runtime.getRuntime().halt(1);
        });
    try {
      new ImportServer(reader).receiveMessages();
    } catch (IOException parentIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void receiveMessages() throws IOException {
    ExecutorService worker = Executors.newSingleThreadExecutor();
    pipe.begin(Message.READY).send();
    ScratchJob latest = new ScratchJob();
    while (true) {
      Message message = pipe.receive();
      if (message == Message.IMPORT) {
        String format = pipe.readText();
        Limits limits =
            Limits.DEFAULT
                .withMaxFileBytes(pipe.readNumber())
                .withMaxDecodedBytes(pipe.readNumber())
                .withMaxJsonDepth((int) pipe.readNumber())
                .withMaxObjects((int) pipe.readNumber());
        ScratchJob scratch = new ScratchJob();
        latest = scratch;
        RemoteSource source =
            new RemoteSource(pipe.readText(), readFile(scratch), limits, scratch.scratch());
        worker.execute(() -> run(format, source, scratch));
      } else if (message == Message.ENCODE) {
        ScratchJob scratch = new ScratchJob();
        TextureJob job = TextureMessages.readJob(pipe, scratch.scratch());
        worker.execute(() -> run(job, scratch));
      } else {
        answers.add(new Answer(message, message == Message.FOUND ? readFile(latest) : null));
      }
    }
  }

  private ByteBuffer readFile(ScratchJob job) throws IOException {
    return pipe.readBytes(job.scratch()).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  private void run(String format, RemoteSource source, ScratchJob scratch) {
    long size;
    try (scratch) {
      size = scratch.call(() -> accept(format, source));
    }
    if (size > LARGE_BYTES) {
      System.gc();
    }
  }

  private long accept(String format, RemoteSource source) {
    try {
      pipe.begin(Message.ACCEPTED).send();
      return answer(format, source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(TextureJob job, ScratchJob scratch) {
    try (scratch) {
      pipe.begin(Message.ACCEPTED).send();
      TextureMessages.answer(pipe, job);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends the model or the failure, and returns the model's size. */
  private long answer(String format, RemoteSource source) throws IOException {
    Map<String, Model> bundle;
    CountingChannel counter = new CountingChannel(null);
    try {
      bundle =
          Map.of(MODEL_KEY, ModelAccess.toModelForJob(reader.read(format, source), new byte[0]));
      Bundles.write(bundle, counter);
      if (counter.size > Scratch.MAX_BYTES) {
        throw new ImportFailure(source.name(), "is past 2 GiB, the limit of an isolated import");
      }
    } catch (RuntimeException e) {
      String problem = e instanceof ImportFailure known ? known.problem() : e.toString();
      pipe.begin(Message.FAILED).text(problem).send();
      return 0;
    }
    Bundles.write(bundle, new CountingChannel(pipe.begin(Message.MODEL).number(counter.size)));
    pipe.send();
    return counter.size;
  }

  /** Counts bytes, and passes them on if it has a pipe. */
  private static final class CountingChannel implements WritableByteChannel {
    private final @Nullable MessagePipe pipe;
    long size;

    CountingChannel(@Nullable MessagePipe pipe) {
      this.pipe = pipe;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
      int length = bytes.remaining();
      size += length;
      if (pipe != null) {
        pipe.raw(bytes);
      }
      bytes.position(bytes.limit());
      return length;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }

  /** The parent's source. The child opens no file of the model's itself. */
  private final class RemoteSource implements SourceFiles {
    private final String name;
    private final ByteBuffer bytes;
    private final Limits limits;
    private final Scratch scratch;
    private long allocated;

    RemoteSource(String name, ByteBuffer bytes, Limits limits, Scratch scratch) {
      this.scratch = scratch;
      this.name = name;
      this.bytes = bytes;
      this.limits = limits;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public ByteBuffer bytes() {
      return bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public @Nullable ByteBuffer find(String reference) {
      tell(Message.FIND, reference);
      try {
        Answer answer = answers.take();
        if (answer.message() == Message.REFUSED) {
          throw new ImportFailure(name, "may not refer to " + reference);
        }
        return answer.bytes();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new ImportFailure(name, "was interrupted", e);
      }
    }

    @Override
    public ByteBuffer allocate(long size) {
      allocated += size;
      LimitChecks.decodedBytes(this, allocated);
      return scratch.allocate((int) Math.min(size, Integer.MAX_VALUE));
    }

    @Override
    public void warn(String message) {
      tell(Message.WARNING, message);
    }

    @Override
    public Limits limits() {
      return limits;
    }

    private void tell(Message message, String text) {
      try {
        pipe.begin(message).text(text).send();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
