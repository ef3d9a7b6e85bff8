package dev.meshcache.benchmarks.stores;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file for each model, mapped when it is read. */
public final class FileStore implements MeshStore {
  private final Path directory;
  private final ConcurrentHashMap<String, ByteBuffer> resident = new ConcurrentHashMap<>();
  private @Nullable ByteBuffer last;

  public FileStore(Path directory) {
    this.directory = directory;
  }

  /** Returns a new mapping of a model's file. */
  public ByteBuffer map(MeshKey key) throws IOException {
    try (FileChannel channel = FileChannel.open(directory.resolve(key.text))) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  @Override
  public Puts stage(MeshKey[] keys, Streams[] meshes) {
    ByteBuffer header = ByteBuffer.allocateDirect(FlatRecord.HEADER_BYTES);
    return () -> {
      Set<Path> folders = new HashSet<>();
      for (int i = 0; i < keys.length; i++) {
        Path file = directory.resolve(keys[i].text);
        if (folders.add(file.getParent())) {
          Files.createDirectories(file.getParent());
        }
        FlatRecord.writeHeader(meshes[i], header.clear());
        write(file, header, meshes[i]);
      }
    };
  }

  private static void write(Path file, ByteBuffer header, Streams mesh) throws IOException {
    ByteBuffer[] parts = {
      header,
      mesh.indices().duplicate(),
      mesh.positions().duplicate(),
      mesh.normals().duplicate(),
      mesh.uvs().duplicate()
    };
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      while (parts[parts.length - 1].hasRemaining()) {
        channel.write(parts);
      }
    }
  }

  @Override
  public void sync() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
          channel.force(false);
        }
      }
    }
  }

  @Override
  public boolean hit(MeshKey key) {
    return resident.get(key.text) != null;
  }

  @Override
  public Buffer indices(MeshKey key) throws IOException, ReflectiveOperationException {
    // Left to the collector, the mappings would reach the system's limit within a second.
    if (last != null) {
      Unmapper.CLEAN.invoke(Unmapper.UNSAFE, last);
    }
    ByteBuffer mapping = map(key);
    last = mapping;
    return FlatRecord.indices(mapping);
  }

  @Override
  public Streams read(MeshKey key) throws IOException {
    ByteBuffer mapping = map(key);
    resident.put(key.text, mapping);
    return FlatRecord.read(mapping);
  }

  @Override
  public void close() {
    resident.clear();
  }

  private static final class Unmapper {
    static final Object UNSAFE;
    static final Method CLEAN;

    static {
      try {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        UNSAFE = instance.get(null);
        CLEAN = instance.getType().getMethod("invokeCleaner", ByteBuffer.class);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("this JVM cannot unmap a file", e);
      }
    }
  }
}
