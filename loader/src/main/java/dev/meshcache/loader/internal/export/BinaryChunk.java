package dev.meshcache.loader.internal.export;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lays out the binary chunk: a buffer view for each distinct block, and an accessor for most. */
final class BinaryChunk {
  private static final int ARRAY_BUFFER = 34962;
  private static final int ELEMENT_ARRAY_BUFFER = 34963;

  private record View(Block block, int index, long offset, int accessor) {}

  private final Map<Block, View> byContent = new HashMap<>();
  private final List<View> views = new ArrayList<>();
  private final List<View> accessors = new ArrayList<>();
  private long size;

  int accessor(Block block) {
    return byContent.computeIfAbsent(block, this::append).accessor();
  }

  int view(Block block) {
    return byContent.computeIfAbsent(block, this::append).index();
  }

  long size() {
    return size;
  }

  void describe(JsonOut out) throws IOException {
    out.objects("accessors", accessors, view -> describeAccessor(out, view));
    out.objects("bufferViews", views, view -> describeView(out, view));
    out.objects(
        "buffers",
        size == 0 ? List.<Long>of() : List.of(size),
        length -> out.integer("byteLength", length));
  }

  void writeTo(BufferedOutput output) throws IOException {
    for (View view : views) {
      view.block().writeTo(output);
      output.fill(-view.block().fileBytes() & 3, 0);
    }
  }

  private View append(Block block) {
    boolean isImage = block.role() == Block.Role.IMAGE;
    View view = new View(block, views.size(), size, isImage ? -1 : accessors.size());
    views.add(view);
    if (!isImage) {
      accessors.add(view);
    }
    size += (block.fileBytes() + 3) & ~3L;
    return view;
  }

  private static void describeAccessor(JsonOut out, View view) throws IOException {
    Block block = view.block();
    out.integer("bufferView", view.index());
    out.integer("componentType", block.type().glConstant());
    out.flag("normalized", block.normalized());
    out.integer("count", block.count());
    out.text("type", requireNonNull(Block.shape(block.components())));
    if (block.role() == Block.Role.POSITIONS || block.role() == Block.Role.TIMES) {
      double[][] range = block.range();
      out.exact("min", range[0]);
      out.exact("max", range[1]);
    }
  }

  private static void describeView(JsonOut out, View view) throws IOException {
    Block block = view.block();
    out.integer("buffer", 0);
    out.integer("byteOffset", view.offset());
    out.integer("byteLength", block.fileBytes());
    if (block.role().isVertices()) {
      out.integer("byteStride", block.fileStride());
      out.integer("target", ARRAY_BUFFER);
    } else if (block.role() == Block.Role.INDICES) {
      out.integer("target", ELEMENT_ARRAY_BUFFER);
    }
  }
}
