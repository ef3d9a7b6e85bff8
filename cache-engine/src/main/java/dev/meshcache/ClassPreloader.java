package dev.meshcache;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
import dev.meshcache.internal.bytes.Lease;
import dev.meshcache.internal.bytes.SharedMapping;
import dev.meshcache.internal.format.AttributeItem;
import dev.meshcache.internal.format.Document;
import dev.meshcache.internal.format.DocumentReader;
import dev.meshcache.internal.format.GeometryHeader;
import dev.meshcache.internal.format.GeometryItem;
import dev.meshcache.internal.format.ImageItem;
import dev.meshcache.internal.format.MetadataItem;
import dev.meshcache.internal.format.PixelsItem;
import dev.meshcache.internal.format.PrimitiveItem;
import dev.meshcache.internal.format.RecordView;
import dev.meshcache.internal.store.EntryStore;
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.layout.Words;
import dev.meshcache.internal.store.read.CheckedRecords;
import dev.meshcache.internal.store.read.MappedSegment;
import dev.meshcache.internal.store.read.Resident;
import dev.meshcache.internal.store.read.StoreEvents;
import dev.meshcache.internal.store.read.StoreReader;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Does on other cores, once in a JVM, what the first restore would wait for: the JDK's first
 * mapping, loading classes, and starting the store's thread.
 */
final class ClassPreloader extends Thread {
  private static volatile boolean started;
  private static boolean running;
  private static @Nullable EntryStore<?> waiting;

  // The mapping has a thread of its own, since it takes as long as all the classes.
  private final boolean maps;

  private ClassPreloader(boolean maps) {
    super(null, null, "meshcache-classes", 0, false);
    this.maps = maps;
    setDaemon(true);
  }

  static void startOnce() {
    if (!started && Runtime.getRuntime().availableProcessors() > 1) {
      synchronized (ClassPreloader.class) {
        if (!started) {
          started = true;
          running = new ClassPreloader(false).tryStart();
        }
      }
    }
  }

  private boolean tryStart() {
    try {
      start();
      return true;
    } catch (OutOfMemoryError noThread) {
      return false;
    }
  }

  /** Takes over starting a store's thread, unless this one has ended or has a store already. */
  static synchronized void startThreadOf(EntryStore<?> store) {
    if (running && waiting == null) {
      store.deferThread();
      waiting = store;
    }
  }

  private static synchronized void end() {
    EntryStore<?> store = waiting;
    running = false;
    waiting = null;
    if (store != null) {
      store.startThread();
    }
  }

  @Override
  public void run() {
    if (maps) {
      mapNothing();
      return;
    }
    try {
      new ClassPreloader(true).tryStart();
      loadClasses();
    } finally {
      end();
    }
  }

  /** The JDK's first mapping links a lambda, which takes 10 ms or more. */
  private static void mapNothing() {
    try (FileChannel image =
        FileChannel.open(Path.of(System.getProperty("java.home", ""), "lib", "modules"))) {
      image.map(FileChannel.MapMode.READ_ONLY, 0, 0);
    } catch (IOException | SecurityException noRuntimeImage) {
      // The first store then pays for it.
    }
  }

  /**
   * In the order of their use. No initialiser here may lead back to its own class, or two threads
   * could deadlock.
   */
  private static void loadClasses() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      Class<?>[] classes = {
        Checksum.class,
        CRC32C.class,
        CatalogHeader.class,
        Words.class,
        CheckedWord.class,
        SegmentTable.class,
        Lease.class,
        StoreReader.Use.class,
        Key.class,
        ContentHash.class,
        StoreEvents.class,
        Location.class,
        MappedSegment.class,
        SharedMapping.class,
        CheckedRecords.class,
        StoredEntry.class,
        Resident.class,
        Model.class,
        Document.class,
        SectionList.class,
        DocumentReader.class,
        ModelDecoder.class,
        Mesh.class,
        PrimitiveItem.class,
        MetadataItem.class,
        Primitive.class,
        Geometry.class,
        GeometryHeader.class,
        RecordView.class,
        PrimitiveMode.class,
        Metadata.class,
        GeometryItem.class,
        AttributeItem.class,
        Bounds.class,
        Geometry.Vertices.class,
        Attribute.class,
        ImageItem.class,
        Image.class,
        Pixels.class,
        PixelsItem.class,
        PixelFormat.class
      };
      for (Class<?> type : classes) {
        lookup.ensureInitialized(type);
      }
    } catch (ReflectiveOperationException | LinkageError unloadable) {
      // The thread that needs the class reports it.
    }
  }
}
