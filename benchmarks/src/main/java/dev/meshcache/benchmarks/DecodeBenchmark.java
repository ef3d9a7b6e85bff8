package dev.meshcache.benchmarks;

import static org.lwjgl.system.MemoryUtil.memAddress;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.benchmarks.rig.Fixtures;
import dev.meshcache.benchmarks.rig.Shapes;
import dev.meshcache.benchmarks.rig.Turns;
import dev.meshcache.benchmarks.stores.MeshcacheStore;
import dev.meshcache.benchmarks.stores.Streams;
import dev.meshcache.internal.access.ModelAccess;
import dev.meshcache.internal.format.RecordInfo;
import java.nio.ByteBuffer;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.IterationParams;

/** Decodes a stored stream into the caller's buffer, beside meshoptimizer on the same encoding. */
public class DecodeBenchmark extends InTurns {
  private static final int STRIDE = 12;
  private static final int BATCH = 16;

  /** The mesh is a grid of this many vertices squared. */
  @Param({"24", "300"})
  public int side;

  @Param("indices+indicesDirectly+rotatedIndices+vertices+verticesDirectly")
  public String sides = "";

  private Turns turns;
  private Geometry aligned;
  private Geometry rotated;
  private Attribute positions;
  private ByteBuffer encodedIndices;
  private ByteBuffer encodedVertices;
  private ByteBuffer target;

  @Setup
  public void encode() throws Exception {
    Model model;
    Model rotatedModel;
    try (ModelStore store = ModelStore.openReadOnly(Fixtures.get(Fixtures.SHAPES))) {
      model = store.require("aligned/" + side);
      rotatedModel = store.require("rotated/" + side);
    }
    aligned = MeshcacheStore.geometry(model);
    rotated = MeshcacheStore.geometry(rotatedModel);
    positions = aligned.attributes().get(0);
    target = Streams.direct(aligned.indexCount() * Integer.BYTES);

    Geometry plain = Shapes.grid(side, true);
    plain.copyIndicesTo(target.asIntBuffer(), 0);
    encodedIndices = Streams.direct(target.capacity());
    encodedIndices.limit(
        (int) MeshOptimizer.meshopt_encodeIndexBuffer(encodedIndices, target.asIntBuffer()));
    ByteBuffer vertices = plain.attributes().get(0).bytes();
    encodedVertices = Streams.direct(target.capacity());
    encodedVertices.limit(
        (int)
            MeshOptimizer.meshopt_encodeVertexBufferLevel(
                encodedVertices, vertices, plain.vertexCount(), STRIDE, 3, 1));

    int rotationBytes = (plain.indexCount() / 3 + 3) / 4;
    check(
        stored(model, RecordInfo.INDICES) == encodedIndices.limit()
            && stored(model, "POSITION") == encodedVertices.limit()
            && stored(rotatedModel, RecordInfo.INDICES) == encodedIndices.limit() + rotationBytes,
        "the store chose another encoding than the one that is called directly");
    expect(plain.indexBytes(), this::indices);
    expect(plain.indexBytes(), this::indicesDirectly);
    expect(Shapes.grid(side, false).indexBytes(), this::rotatedIndices);
    expect(vertices, this::vertices);
    expect(vertices, this::verticesDirectly);
    turns = new Turns(sides, this::side);
  }

  @Benchmark
  public void decode(IterationParams iteration) throws Exception {
    turns.round(iteration);
  }

  private Turns.Side side(String name) {
    Runnable decode =
        switch (name) {
          case "indices" -> this::indices;
          case "rotatedIndices" -> this::rotatedIndices;
          case "indicesDirectly" -> this::indicesDirectly;
          case "vertices" -> this::vertices;
          case "verticesDirectly" -> this::verticesDirectly;
          default -> throw new IllegalArgumentException("there is no side named " + name);
        };
    return () -> {
      long start = System.nanoTime();
      for (int i = 0; i < BATCH; i++) {
        decode.run();
      }
      return (double) (System.nanoTime() - start) / BATCH;
    };
  }

  private static int stored(Model model, String kind) {
    return ModelAccess.records(model).stream()
        .filter(record -> record.kind().equals(kind))
        .mapToInt(RecordInfo::storedBytes)
        .sum();
  }

  private void expect(ByteBuffer expected, Runnable decode) {
    target.put(0, new byte[target.capacity()]);
    decode.run();
    check(target.slice(0, expected.limit()).equals(expected), "the decoded bytes differ");
  }

  private void indices() {
    aligned.copyIndicesTo(target, 0);
  }

  private void rotatedIndices() {
    rotated.copyIndicesTo(target, 0);
  }

  private void indicesDirectly() {
    MeshOptimizer.nmeshopt_decodeIndexBuffer(
        memAddress(target),
        aligned.indexCount(),
        aligned.indexType().bytes(),
        memAddress(encodedIndices),
        encodedIndices.limit());
  }

  private void vertices() {
    positions.copyTo(target, 0);
  }

  private void verticesDirectly() {
    MeshOptimizer.nmeshopt_decodeVertexBuffer(
        memAddress(target),
        aligned.vertexCount(),
        STRIDE,
        memAddress(encodedVertices),
        encodedVertices.limit());
  }
}
