package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.segment.ChronicleRuntime;
import dev.meshcache.internal.store.segment.PlainSegmentFactory;
import dev.meshcache.internal.store.segment.SegmentFactory;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Decides, at a store's first put, which kind of segment it writes. Thread-safe. */
public final class SegmentChoice {
  private static volatile boolean chronicleFailed;

  private final boolean chronicleAllowed;
  private final boolean plainAllowed;
  private final AtomicBoolean preparing = new AtomicBoolean();
  private volatile @Nullable SegmentFactory chosen;

  /** If both are allowed, it is Chronicle wherever that runs. */
  public SegmentChoice(boolean chronicleAllowed, boolean plainAllowed) {
    this.chronicleAllowed = chronicleAllowed;
    this.plainAllowed = plainAllowed;
  }

  /**
   * Starts Chronicle in the background if it will be needed. Whatever goes wrong, a put reports it.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void prepare() {
    if (!preparing.getAndSet(true) && triesChronicle() && ChronicleRuntime.ifWarm() == null) {
      Background.tryStart("chronicle", this::startChronicle);
    }
  }

  public SegmentFactory factory() throws IOException {
    SegmentFactory factory = chosen;
    if (factory == null) {
      factory = triesChronicle() ? chronicle() : new PlainSegmentFactory();
      chosen = factory;
    }
    return factory;
  }

  private SegmentFactory chronicle() throws IOException {
    SegmentFactory warm = ChronicleRuntime.ifWarm();
    return warm != null ? warm : Background.call("chronicle", this::startChronicle);
  }

  private SegmentFactory startChronicle() {
    try {
      return ChronicleRuntime.warmUp();
    } catch (RuntimeException | LinkageError | AssertionError cannotRun) {
      if (!plainAllowed) {
        throw cannotRun;
      }
      chronicleFailed = true;
      return new PlainSegmentFactory();
    }
  }

  /** Looks at one flag first, so that a JVM without it opens no jar of Chronicle's. */
  private boolean triesChronicle() {
    Module unnamed = ClassLoader.getSystemClassLoader().getUnnamedModule();
    return !plainAllowed
        || (chronicleAllowed
            && !chronicleFailed
            && Object.class.getModule().isExported("sun.nio.ch", unnamed));
  }
}
