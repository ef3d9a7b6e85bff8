package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.loader.Glb;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.testing.ChildJvm;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file four times the size of the heap is imported, stored and exported. */
@Tag("long")
class LargeFileTest {
  private static final int VERTEX_BYTES = 36;

  enum Layout {
    PACKED,
    INTERLEAVED,
    DATA_URI
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void fiveHundredMegabytesInASmallHeap(Layout layout) throws IOException {
    int vertices = 500_000_000 / VERTEX_BYTES / 3 * 3;
    Path file = folder.resolve("large.gltf");
    write(file, vertices, layout);
    String output = ChildJvm.of(ImportAndExport.class, folder, file).flags("-Xmx128m").output();
    assertThat(output.lines())
        .containsExactly(vertices + " vertices", vertices + " vertices", "2 stored");
  }

  /** Writes positions, normals, texture coordinates and indices, each a function of the vertex. */
  static void write(Path file, int vertices, Layout layout) throws IOException {
    boolean mixed = layout == Layout.INTERLEAVED;
    int scale = mixed ? 1 : vertices;
    String fields =
        """
        'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2},'indices':3}]}],
        'accessors':[{'bufferView':0,'componentType':5126,'count':%1$d,'type':'VEC3'},
          {'bufferView':0,'byteOffset':%2$d,'componentType':5126,'count':%1$d,'type':'VEC3'},
          {'bufferView':0,'byteOffset':%3$d,'componentType':5126,'count':%1$d,'type':'VEC2'},
          {'bufferView':1,'componentType':5125,'count':%1$d,'type':'SCALAR'}],
        'bufferViews':[{'buffer':0,'byteLength':%4$d%5$s},{'buffer':0,'byteOffset':%4$d,'byteLength':%6$d}]
        """
            .formatted(
                vertices,
                12 * scale,
                24 * scale,
                32 * vertices,
                mixed ? ",'byteStride':32" : "",
                4 * vertices);
    boolean text = layout == Layout.DATA_URI;
    Files.write(
        file,
        text
            ? ("{'asset':{'version':'2.0'}," + fields + ",'buffers':[{'uri':'data:;base64,")
                .replace('\'', '"')
                .getBytes(StandardCharsets.UTF_8)
            : Gltf.head(fields, VERTEX_BYTES * vertices).array());
    OutputStream raw = Files.newOutputStream(file, StandardOpenOption.APPEND);
    try (OutputStream out = text ? Base64.getEncoder().wrap(raw) : raw) {
      ByteBuffer block = Gltf.littleEndian(1 << 20);
      int[] bounds = mixed ? new int[] {0, 8, 9} : new int[] {0, 3, 6, 8, 9};
      for (int stream = 0; stream + 1 < bounds.length; stream++) {
        for (int vertex = 0; vertex < vertices; vertex++) {
          for (int column = bounds[stream]; column < bounds[stream + 1]; column++) {
            block.putInt(
                column == 8 ? vertices - 1 - vertex : Float.floatToIntBits(value(vertex, column)));
          }
          if (block.remaining() < VERTEX_BYTES || vertex == vertices - 1) {
            out.write(block.array(), 0, block.position());
            block.clear();
          }
        }
      }
    }
    Files.writeString(file, text ? "\"}]}" : "", StandardOpenOption.APPEND);
  }

  private static float value(int vertex, int column) {
    return vertex * (column + 1f);
  }

  static final class ImportAndExport {
    public static void main(String[] args) {
      Path folder = Path.of(args[0]);
      try (ModelCache cache =
          ModelCache.builder(folder.resolve("store")).maxBytes(4L << 30).open()) {
        Model model = cache.loadModel(Path.of(args[1]));
        check(model);
        Glb.write(model, folder.resolve("export.glb"));
        check(cache.loadModel(folder.resolve("export.glb")));
        System.out.println(cache.keys().size() + " stored");
      }
    }

    private static void check(Model model) {
      Geometry geometry = Gltf.geometry(model);
      int vertices = geometry.vertexCount();
      for (int vertex = 0; vertex < vertices; vertex++) {
        boolean right = geometry.index(vertex) == vertices - 1 - vertex;
        for (int column = 0; column < 8; column++) {
          right &=
              geometry.attributes().get(column / 3).getFloat(vertex, column % 3)
                  == value(vertex, column);
        }
        if (!right) {
          throw new AssertionError("vertex " + vertex + " is wrong");
        }
      }
      System.out.println(vertices + " vertices");
    }
  }
}
