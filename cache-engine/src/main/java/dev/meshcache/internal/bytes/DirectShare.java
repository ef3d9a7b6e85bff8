package dev.meshcache.internal.bytes;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How much direct memory meshcache may take: half of the JVM's limit, and none of its last eighth.
 * At the limit the JDK runs a full collection or throws, in the user's code as well as in ours.
 */
public final class DirectShare {
  /** Asking for the limit takes a fresh JVM tens of milliseconds, which so little is not worth. */
  private static final long UNASKED_BYTES = 8 << 20;

  /** The JVM takes half a second to refuse, so it is not asked for as much again for a while. */
  private static final long REFUSAL_NS = 10_000_000_000L;

  private record Refusal(long taken, long nanoTime) {}

  private static final AtomicLong TAKEN = new AtomicLong();
  private static final Set<Charge> CHARGES = ConcurrentHashMap.newKeySet();
  private static final ReferenceQueue<ByteBuffer> COLLECTED = new ReferenceQueue<>();
  private static volatile @Nullable Refusal refusal;
  private static volatile boolean asked;

  private DirectShare() {}

  /** Returns the JVM's limit on direct memory. */
  public static long limit() {
    asked = true;
    return Jvm.LIMIT;
  }

  /** Returns whether so much has been taken that the {@link #limit} matters. */
  public static boolean knowsLimit() {
    return asked;
  }

  /** Takes bytes of the share if it has them. They must be given to a charge, or be refused. */
  static boolean tryTake(int size) {
    Charge.endCollected();
    long taken = TAKEN.addAndGet(size);
    boolean fits =
        !wasRefused(taken)
            && ((taken <= UNASKED_BYTES && !asked)
                || (taken <= limit() / 2 && Jvm.used() + size <= limit() - limit() / 8));
    if (!fits) {
      TAKEN.addAndGet(-size);
    }
    return fits;
  }

  /** Takes bytes past the share, unless the JVM has refused as many before. */
  static boolean tryExceed(int size) {
    if (wasRefused(TAKEN.get() + size)) {
      return false;
    }
    TAKEN.addAndGet(size);
    return true;
  }

  /** Gives back what the JVM had no room for. */
  static void refused(int size) {
    asked = true;
    refusal = new Refusal(TAKEN.getAndAdd(-size), System.nanoTime());
  }

  private static boolean wasRefused(long taken) {
    Refusal last = refusal;
    return last != null
        && taken >= last.taken()
        && System.nanoTime() - last.nanoTime() < REFUSAL_NS;
  }

  /** Counts bytes that have been taken until it is ended, or their buffer is collected. */
  static final class Charge extends PhantomReference<ByteBuffer> {
    private final int size;
    private final AtomicLong account;

    private Charge(ByteBuffer buffer, int size, AtomicLong account) {
      super(buffer, COLLECTED);
      this.size = size;
      this.account = account;
    }

    static void endCollected() {
      for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
        ((Charge) gone).end();
      }
    }

    static Charge of(ByteBuffer buffer) {
      return of(buffer, buffer.capacity(), TAKEN);
    }

    static Charge of(ByteBuffer buffer, int size, AtomicLong account) {
      Charge charge = new Charge(buffer, size, account);
      CHARGES.add(charge);
      return charge;
    }

    void end() {
      if (CHARGES.remove(this)) {
        account.addAndGet(-size);
      }
    }
  }

  /** What the management modules tell, in a runtime that has them. */
  private static final class Jvm {
    static final long LIMIT = findLimit();
    private static final @Nullable BufferPoolMXBean POOL = findPool();

    static long used() {
      return POOL == null ? 0 : POOL.getMemoryUsed();
    }

    private static long findLimit() {
      long set = 0;
      try {
        HotSpotDiagnosticMXBean options =
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        set = Long.parseLong(options.getVMOption("MaxDirectMemorySize").getValue());
      } catch (LinkageError | RuntimeException unknown) {
        // A lower limit shows when the JVM first refuses.
      }
      return set > 0 ? set : Runtime.getRuntime().maxMemory();
    }

    private static @Nullable BufferPoolMXBean findPool() {
      try {
        for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
          if (pool.getName().equals("direct")) {
            return pool;
          }
        }
      } catch (LinkageError | RuntimeException unknown) {
        // Then only our own buffers are counted.
      }
      return null;
    }
  }
}
