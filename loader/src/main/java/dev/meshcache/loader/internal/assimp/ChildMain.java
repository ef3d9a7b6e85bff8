package dev.meshcache.loader.internal.assimp;

import dev.meshcache.Model;
import dev.meshcache.internal.access.Bundles;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.assimp.Pipe.Message;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.loader.internal.source.SourceFiles;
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
final class ChildMain {
  static final String MODEL_KEY = "model";

  /** After a model of this size, memory goes back to the system before the child falls idle. */
  private static final long LARGE_BYTES = 16 << 20;

  private final Pipe pipe = new Pipe(System.in, new FileOutputStream(FileDescriptor.out));
  private final BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();

  private record Answer(Message message, @Nullable ByteBuffer bytes) {}

  private ChildMain() {}

  public static void main(String[] args) {
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          System.err.println(failure);
          Runtime.getRuntime().halt(1);
        });
    try {
      new ChildMain().serve();
    } catch (IOException parentIsGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void serve() throws IOException {
    ExecutorService worker = Executors.newSingleThreadExecutor();
    pipe.begin(Message.READY).send();
    while (true) {
      Message message = pipe.receive();
      if (message == Message.JOB) {
        Job job = Job.values()[(int) pipe.readNumber()];
        Limits limits =
            Limits.DEFAULT
                .withMaxFileBytes(pipe.readNumber())
                .withMaxDecodedBytes(pipe.readNumber())
                .withMaxJsonDepth((int) pipe.readNumber())
                .withMaxObjects((int) pipe.readNumber());
        RemoteSource source = new RemoteSource(pipe.readText(), readFile(), limits);
        worker.execute(() -> run(job, source));
      } else {
        answers.add(new Answer(message, message == Message.FOUND ? readFile() : null));
      }
    }
  }

  private ByteBuffer readFile() throws IOException {
    return pipe.readBytes(Scratch.onHeap()).asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  private void run(Job job, RemoteSource source) {
    try {
      pipe.begin(Message.ACCEPTED).send();
      if (answer(job, source) > LARGE_BYTES) {
        System.gc();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Sends the model or the failure, and returns the model's size. */
  private long answer(Job job, RemoteSource source) throws IOException {
    Map<String, Model> bundle;
    Outlet counter = new Outlet(null);
    try {
      bundle = Map.of(MODEL_KEY, job.run(source, source.bytes()).toModel());
      Bundles.write(bundle, counter);
      if (counter.size > Scratch.MAX_BYTES) {
        throw new ImportFailure(source.name(), "is past 2 GiB, the limit of an isolated import");
      }
    } catch (RuntimeException e) {
      String problem = e instanceof ImportFailure known ? known.problem() : e.toString();
      pipe.begin(Message.FAILED).text(problem).send();
      return 0;
    }
    Bundles.write(bundle, new Outlet(pipe.begin(Message.MODEL).number(counter.size)));
    pipe.send();
    return counter.size;
  }

  /** Counts bytes, and passes them on if it has a pipe. */
  private static final class Outlet implements WritableByteChannel {
    private final @Nullable Pipe pipe;
    long size;

    Outlet(@Nullable Pipe pipe) {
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
    private final Scratch scratch = Scratch.onHeap();
    private long allocated;

    RemoteSource(String name, ByteBuffer bytes, Limits limits) {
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
      Input.checkDecodedBytes(allocated, limits);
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
