package dev.meshcache;

import dev.meshcache.internal.bytes.Checksum;
import dev.meshcache.internal.bytes.ContentHash;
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
import dev.meshcache.internal.store.layout.CatalogHeader;
import dev.meshcache.internal.store.layout.CheckedWord;
import dev.meshcache.internal.store.layout.Key;
import dev.meshcache.internal.store.layout.Location;
import dev.meshcache.internal.store.layout.SegmentTable;
import dev.meshcache.internal.store.layout.StoredEntry;
import dev.meshcache.internal.store.layout.Words;
import dev.meshcache.internal.store.read.MappedSegment;
import dev.meshcache.internal.store.read.Resident;
import dev.meshcache.internal.store.read.StoreEvents;
import dev.meshcache.internal.store.read.StoreReader;
import java.lang.invoke.MethodHandles;
import java.util.zip.CRC32C;

/**
 * Loads the classes of a restore on another core, once in a JVM. Meanwhile the thread that opens
 * the first store waits about as long for the JDK's first mapping.
 */
final class ClassPreloader extends Thread {
  private static volatile boolean started;

  private ClassPreloader() {
    super(null, null, "meshcache-classes", 0, false);
    setDaemon(true);
  }

  static void startOnce() {
    if (!started && Runtime.getRuntime().availableProcessors() > 1) {
      started = true;
      new ClassPreloader().start();
    }
  }

  /**
   * In the order of their use. No initialiser here may lead back to its own class, or two threads
   * could deadlock.
   */
  @Override
  public void run() {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      Class<?>[] classes = {
        Checksum.class,
        CRC32C.class,
        CatalogHeader.class,
        Words.class,
        CheckedWord.class,
        SegmentTable.class,
        StoreReader.Use.class,
        Key.class,
        ContentHash.class,
        StoreEvents.class,
        Location.class,
        MappedSegment.class,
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
