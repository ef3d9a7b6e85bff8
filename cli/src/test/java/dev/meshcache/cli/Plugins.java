package dev.meshcache.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.meshcache.Geometry;
import dev.meshcache.ModelData;
import dev.meshcache.loader.ImportSource;
import dev.meshcache.loader.Importer;
import dev.meshcache.loader.Processor;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A user's processors and importer, and jars that offer them. */
final class Plugins {
  static final String PROCESSORS = "META-INF/services/" + Processor.class.getName();
  static final String IMPORTERS = "META-INF/services/" + Importer.class.getName();

  private Plugins() {}

  public static final class Tagger implements Processor {
    @Override
    public String id() {
      return "tag/1";
    }

    @Override
    public ModelData process(ModelData model) {
      return model.toBuilder().attachment("tag\u001b", ByteBuffer.allocate(100)).build();
    }
  }

  public static final class Picky implements Processor {
    @Override
    public String id() {
      return "picky/1";
    }

    @Override
    public ModelData process(ModelData model) {
      if (model.skins().isEmpty()) {
        return model;
      }
      throw new IllegalStateException("no skins");
    }
  }

  public static final class Unready implements Processor {
    public Unready() {
      throw new IllegalStateException("no licence");
    }

    @Override
    public String id() {
      return "unready/1";
    }

    @Override
    public ModelData process(ModelData model) {
      return model;
    }
  }

  public static final class Nameless implements Processor {
    @Override
    public String id() {
      return " ";
    }

    @Override
    public ModelData process(ModelData model) {
      return model;
    }
  }

  public static final class Unwritten implements Processor {
    @Override
    public String id() {
      throw new AssertionError("to do");
    }

    @Override
    public ModelData process(ModelData model) {
      return model;
    }
  }

  /** Finds a resource as many libraries do, in each of its methods. */
  public static final class Contextual implements Processor, Importer {
    private final String atStart = note();

    private static String note() {
      try (InputStream in =
          Thread.currentThread().getContextClassLoader().getResourceAsStream("note.txt")) {
        return new String(in.readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public String id() {
      return atStart + "/" + note();
    }

    @Override
    public ModelData process(ModelData model) {
      return model.toBuilder().attachment("processed " + note(), ByteBuffer.allocate(1)).build();
    }

    @Override
    public String version() {
      return note();
    }

    @Override
    public Set<String> extensions() {
      return Set.of(note());
    }

    @Override
    public ModelData read(ImportSource source) {
      return ModelData.builder().attachment("read " + note(), ByteBuffer.allocate(1)).build();
    }
  }

  /** Reads a file as one triangle that is as wide as the file is long. */
  public static final class Wedges implements Importer {
    @Override
    public String version() {
      return "wedge/1";
    }

    @Override
    public Set<String> extensions() {
      return Set.of("wedge");
    }

    @Override
    public ModelData read(ImportSource source) {
      return ModelData.of(
          Geometry.builder().positions(0, 0, 0, source.bytes().remaining(), 0, 0, 0, 1, 0).build());
    }
  }

  static byte[] listing(Class<?>... services) {
    return Stream.of(services)
        .map(Class::getName)
        .collect(Collectors.joining("\r\n"))
        .getBytes(UTF_8);
  }

  static Path offering(Path jar, Class<?>... processors) throws IOException {
    return jar(jar, Map.of(PROCESSORS, listing(processors)));
  }

  static Path jar(Path jar, Map<String, byte[]> files) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new JarEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return jar;
  }
}
