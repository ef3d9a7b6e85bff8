package dev.meshcache.loader.internal.importer.gltf.buffer;

import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.importer.gltf.json.JsonCursor;
import java.io.IOException;

/** A buffer view's meshopt compression. Native code trusts these values, so all are checked. */
public record MeshoptSpec(
    int buffer, long offset, long length, int stride, int count, Mode mode, Filter filter) {
  /** The vertex codec spends at least 2 bits on one byte of each of a block's 256 vertices. */
  private static final int BEST_RATIO = 1024;

  enum Mode {
    ATTRIBUTES,
    TRIANGLES,
    INDICES
  }

  enum Filter {
    NONE,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL,
    COLOR
  }

  public static boolean isExtension(String name) {
    return name.equals("EXT_meshopt_compression") || name.equals("KHR_meshopt_compression");
  }

  static MeshoptSpec read(JsonCursor json) throws IOException {
    int buffer = -1;
    long offset = 0;
    long length = 0;
    int stride = 0;
    int count = 0;
    Mode mode = null;
    Filter filter = Filter.NONE;
    for (String field = json.firstField(); field != null; field = json.nextField()) {
      switch (field) {
        case "buffer" -> buffer = json.integer();
        case "byteOffset" -> offset = json.size();
        case "byteLength" -> length = json.integer();
        case "byteStride" -> stride = json.integer();
        case "count" -> count = json.integer();
        case "mode" -> mode = json.constant(Mode.values());
        case "filter" -> filter = json.constant(Filter.values());
        default -> json.skip();
      }
    }
    if (mode == null) {
      throw json.invalid("has no mode");
    }
    MeshoptSpec spec = new MeshoptSpec(buffer, offset, length, stride, count, mode, filter);
    if (!spec.hasValidStride()) {
      throw json.invalid(
          "cannot have byteStride " + stride + " with mode " + mode + " and filter " + filter);
    } else if (mode == Mode.TRIANGLES && count % 3 != 0) {
      throw json.invalid("has " + count + " indices, which is no whole number of triangles");
    } else if (spec.decodedBytes() > Math.min(length * BEST_RATIO, Scratch.MAX_BYTES)) {
      throw json.invalid(
          "claims "
              + spec.decodedBytes()
              + " bytes, which is past 2 GiB or more than its "
              + length
              + " compressed bytes can hold");
    }
    return spec;
  }

  long decodedBytes() {
    return (long) count * stride;
  }

  private boolean hasValidStride() {
    if (mode != Mode.ATTRIBUTES) {
      return filter == Filter.NONE && (stride == 2 || stride == 4);
    }
    return switch (filter) {
      case NONE, EXPONENTIAL -> stride > 0 && stride <= 256 && stride % 4 == 0;
      case OCTAHEDRAL, COLOR -> stride == 4 || stride == 8;
      case QUATERNION -> stride == 8;
    };
  }
}
