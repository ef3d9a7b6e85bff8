package dev.meshcache.loader.internal.importer.threeds;

import dev.meshcache.ModelData;
import dev.meshcache.internal.natives.assimp.AssimpMesh;
import dev.meshcache.internal.natives.assimp.AssimpScene;
import dev.meshcache.loader.internal.importer.assimp.SceneConverter;
import dev.meshcache.loader.internal.importer.prepared.Corrections;
import dev.meshcache.loader.internal.importer.prepared.DeclaredCamera;
import dev.meshcache.loader.internal.importer.prepared.ParserBudget;
import dev.meshcache.loader.internal.importer.prepared.PreparedFile;
import dev.meshcache.loader.internal.importer.scene.Warnings;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/**
 * Walks the chunks of a 3DS file for its meshes and cameras. Assimp forgets where a camera looks,
 * and takes its focal length for an angle.
 *
 * <pre>
 * chunk:  id u16 | length u32, with this header | data | chunk...
 * camera: position 3 f32 | target 3 f32 | roll in degrees f32 | focal length in mm f32
 * </pre>
 */
public final class ThreeDsFile implements Corrections {
  private static final int HEADER_BYTES = 6;
  private static final int MAIN = 0x4D4D;
  private static final int PROJECT = 0xC23D;
  private static final int EDITOR = 0x3D3D;
  private static final int OBJECT = 0x4000;
  private static final int MESH = 0x4100;
  private static final int CAMERA = 0x4700;
  private static final int LIGHT = 0x4600;
  private static final int MATERIAL = 0xAFFF;
  private static final int KEYFRAMES = 0xB000;
  private static final int LAST_KIND_OF_NODE = 0xB007;
  private static final int FACE_BYTES = 8;
  private static final int CAMERA_BYTES = 8 * Float.BYTES;
  private static final double FILM_WIDTH_MM = 43.45584;

  /** The names of the objects that are meshes. */
  private final List<String> objectNames = new ArrayList<>();

  private final Map<String, DeclaredCamera> cameras = new HashMap<>();

  private ThreeDsFile() {}

  public static ModelData read(SourceFiles source, ByteBuffer bytes) {
    ThreeDsFile file = new ThreeDsFile();
    return SceneConverter.read(source, file.prepare(bytes, source), file);
  }

  /**
   * Without keyframes Assimp makes up the nodes' names, and names each mesh by its object's number.
   */
  @Override
  public Map<String, String> realNames(AssimpScene scene) {
    Map<String, String> names = new HashMap<>();
    List<AssimpMesh> meshes = scene.meshes();
    for (int i = 0; i < meshes.size(); i++) {
      String number = meshes.get(i).name();
      if (number.matches("\\d{1,9}") && Integer.parseInt(number) < objectNames.size()) {
        names.put("3DSMesh_" + i, objectNames.get(Integer.parseInt(number)));
      }
    }
    return names;
  }

  @Override
  public boolean hasGeometry() {
    return !objectNames.isEmpty() || cameras.isEmpty();
  }

  @Override
  public boolean namesMeshes() {
    return false;
  }

  @Override
  public DeclaredCamera camera(String name) {
    return cameras.getOrDefault(name, DeclaredCamera.NONE);
  }

  private PreparedFile prepare(ByteBuffer bytes, SourceFiles source) {
    if (bytes.limit() < HEADER_BYTES || (bytes.getChar(0) != MAIN && bytes.getChar(0) != PROJECT)) {
      throw new IllegalArgumentException("does not start as a 3DS file does");
    }
    ParserBudget budget = new ParserBudget(source);
    Warnings warnings = new Warnings(source);
    String name = "";
    for (int at = HEADER_BYTES; at + HEADER_BYTES <= bytes.limit(); ) {
      int id = bytes.getChar(at);
      int data = at + HEADER_BYTES;
      long end = Math.max(data, at + Integer.toUnsignedLong(bytes.getInt(at + Character.BYTES)));
      int nameEnd = id == OBJECT ? ByteSearch.indexOf(bytes, "\0", data) : -1;
      if (end > bytes.limit() && (id == EDITOR || id == OBJECT)) {
        throw new IllegalArgumentException(
            "is cut short: a chunk ends at byte " + end + ", but there are " + bytes.limit());
      }
      budget.spend(cost(id, Math.min(end, bytes.limit()) - data));
      boolean holdsChunks = id == EDITOR || id == KEYFRAMES || id == MAIN || id == PROJECT;
      at = holdsChunks ? data : nameEnd >= 0 ? nameEnd + 1 : (int) Math.min(end, bytes.limit());
      if (!holdsChunks && id != OBJECT) {
        warnOfLosses(id, bytes.slice(data, at - data).order(ByteOrder.LITTLE_ENDIAN), warnings);
      }
      if (id == MESH) {
        objectNames.add(name);
      }
      if (nameEnd >= 0) {
        name = Encodings.name(bytes.slice(data, nameEnd - data));
      } else if (id == CAMERA && data + CAMERA_BYTES <= at) {
        cameras.put(name, readCamera(bytes, data));
      }
    }
    return new PreparedFile("3DS", "3ds", bytes);
  }

  /** Looks at a chunk, and at those right within it if it is a material or a node. */
  private static void warnOfLosses(int id, ByteBuffer data, Warnings warnings) {
    if (id == LIGHT) {
      warnings.once("lights are not read");
    }
    boolean holds = id == MATERIAL || (id > KEYFRAMES && id <= LAST_KIND_OF_NODE);
    for (int at = 0; holds && at + HEADER_BYTES <= data.limit(); ) {
      int size = data.getInt(at + Character.BYTES);
      if (size < HEADER_BYTES || size > data.limit() - at) {
        return;
      }
      ByteBuffer inner = data.slice(at + HEADER_BYTES, size - HEADER_BYTES);
      String loss = Losses.of(data.getChar(at), id, inner.order(ByteOrder.LITTLE_ENDIAN));
      if (loss != null) {
        warnings.once(loss);
      }
      at += size;
    }
  }

  /** Returns what Assimp makes of a chunk with this many bytes of data. */
  private static double cost(int id, long bytes) {
    if (id > KEYFRAMES && id <= LAST_KIND_OF_NODE) {
      return 2.0 * ParserBudget.NODE + 4.0 * bytes;
    }
    return switch (id) {
      case MESH ->
          ParserBudget.NODE
              + ParserBudget.MESH
              + (double) bytes / FACE_BYTES * (ParserBudget.FACE + 3 * ParserBudget.ATTRIBUTE);
      case MATERIAL -> ParserBudget.MATERIAL;
      case CAMERA, LIGHT -> ParserBudget.NODE + ParserBudget.OBJECT;
      default -> 0;
    };
  }

  private static DeclaredCamera readCamera(ByteBuffer bytes, int at) {
    Vector3d position = vector(bytes, at);
    Vector3d back = new Vector3d(position).sub(vector(bytes, at + 3 * Float.BYTES));
    Vector3d up = back.x == 0 && back.y == 0 ? new Vector3d(0, 1, 0) : new Vector3d(0, 0, 1);
    Matrix4d pose =
        new Matrix4d()
            .translationRotateTowards(position, back, up)
            .rotateZ(Math.toRadians(bytes.getFloat(at + 6 * Float.BYTES)));
    double xfov = 2 * Math.atan(FILM_WIDTH_MM / 2 / bytes.getFloat(at + 7 * Float.BYTES));
    return new DeclaredCamera(pose, xfov);
  }

  private static Vector3d vector(ByteBuffer bytes, int at) {
    return new Vector3d(
        bytes.getFloat(at), bytes.getFloat(at + Float.BYTES), bytes.getFloat(at + 2 * Float.BYTES));
  }
}
