package dev.meshcache.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.Attribute;
import dev.meshcache.ComponentType;
import dev.meshcache.Compression;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Lod;
import dev.meshcache.MeshData;
import dev.meshcache.ModelData;
import dev.meshcache.NodeData;
import dev.meshcache.PrimitiveData;
import dev.meshcache.PrimitiveMode;
import dev.meshcache.loader.internal.source.Limits;
import dev.meshcache.testing.Meshes;
import dev.meshcache.testing.ModelDigest;
import java.util.List;
import org.junit.jupiter.api.Test;

class OptionCombinationsTest {
  @Test
  void everyCombinationKeepsEachOptionsPromise() {
    int levels = 0;
    for (int bits = 0; bits < 1 << 9; bits++) {
      ImportOptions options = options(bits);
      ModelData source = Meshes.random(bits);
      ModelData result = ProcessorChain.of(options, List.of(), Limits.DEFAULT).apply(source);

      assertThat(ModelDigest.of(result.toModel()))
          .as("%s", options)
          .isEqualTo(
              ModelDigest.of(ProcessorChain.of(options, List.of(), Limits.DEFAULT).apply(source)));
      assertThat(result.nodes().stream().map(NodeData::metadata))
          .isEqualTo(source.nodes().stream().map(NodeData::metadata).toList());
      assertThat(result.skins()).isEqualTo(source.skins());
      assertThat(result.meshes()).hasSameSizeAs(source.meshes());
      for (MeshData mesh : result.meshes()) {
        for (PrimitiveData primitive : mesh.primitives()) {
          check(options, primitive.geometry(), primitive.geometry());
          for (Lod lod : primitive.geometry().lods()) {
            check(options, primitive.geometry(), lod.geometry());
            levels++;
          }
        }
      }
    }
    assertThat(levels).isPositive();
  }

  private static void check(ImportOptions options, Geometry full, Geometry level) {
    assertThat(level.attributes().toString()).isEqualTo(full.attributes().toString());
    if (options.floatTriangles()) {
      assertThat(level.mode()).isEqualTo(PrimitiveMode.TRIANGLES);
      assertThat(level.isIndexed()).as("%s", options).isTrue();
      assertThat(level.attributes()).allMatch(a -> a.componentType() == ComponentType.FLOAT);
    }
    if (options.split16() || options.narrow()) {
      assertThat(level.indexType()).as("%s", options).isEqualTo(IndexType.UINT16);
    }
    if (!options.attributes().isEmpty()) {
      assertThat(level.attributes()).extracting(Attribute::name).isSubsetOf("POSITION", "NORMAL");
    }
  }

  private static ImportOptions options(int bits) {
    return ImportOptions.DEFAULT
        .withCompression((bits & 1) != 0 ? Compression.ALL : Compression.NONE)
        .withNarrow((bits & 2) != 0)
        .withOptimize((bits & 4) != 0)
        .withQuantize((bits & 8) != 0)
        .withLods((bits & 16) != 0 ? new double[] {0.5, 0.1} : new double[0])
        .withSplit16((bits & 32) != 0)
        .withFloatTriangles((bits & 64) != 0)
        .withAttributes((bits & 128) != 0 ? new String[] {"NORMAL"} : new String[0])
        .withGeometryOnly((bits & 256) != 0);
  }
}
