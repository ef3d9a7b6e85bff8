package dev.meshcache.loader.internal.importer;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.collada.ColladaFile;
import dev.meshcache.loader.internal.importer.draco.DracoDecoder;
import dev.meshcache.loader.internal.importer.fbx.FbxFile;
import dev.meshcache.loader.internal.importer.gltf1.Gltf1File;
import dev.meshcache.loader.internal.importer.obj.ObjFile;
import dev.meshcache.loader.internal.importer.off.OffFile;
import dev.meshcache.loader.internal.importer.ply.PlyFile;
import dev.meshcache.loader.internal.importer.stl.StlFile;
import dev.meshcache.loader.internal.importer.text.Encodings;
import dev.meshcache.loader.internal.importer.threeds.ThreeDsFile;
import dev.meshcache.loader.internal.importer.threemf.ThreeMfFile;
import dev.meshcache.loader.internal.importer.unchecked.UncheckedFile;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats whose readers can be isolated: all but glTF 2.0. */
enum FileFormat {
  OBJ,
  FBX,
  COLLADA,
  PLY,
  STL,
  THREE_DS,
  OFF,
  THREE_MF,
  GLTF_1,
  /** Any that the user has opted in to. */
  UNCHECKED,
  /** No file, but one compressed mesh of a glTF file. */
  DRACO;

  private static final int SNIFFED_BYTES = 64;

  /** Returns null for glTF's extensions, whose version only the content tells. */
  static @Nullable FileFormat forExtension(String extension) {
    return switch (extension) {
      case "obj" -> OBJ;
      case "fbx" -> FBX;
      case "dae" -> COLLADA;
      case "ply" -> PLY;
      case "stl" -> STL;
      case "3ds" -> THREE_DS;
      case "off" -> OFF;
      case "3mf" -> THREE_MF;
      default -> null;
    };
  }

  /** Reads the source's bytes, or a part of them, in this process. */
  ModelData read(SourceFiles source, ByteBuffer bytes) {
    try {
      if (this != DRACO) {
        refuseStandIns(bytes);
      }
      return switch (this) {
        case OBJ -> ObjFile.read(source, bytes);
        case FBX -> FbxFile.read(source, bytes);
        case COLLADA -> ColladaFile.read(source, bytes);
        case PLY -> PlyFile.read(source, bytes);
        case STL -> StlFile.read(source, bytes);
        case THREE_DS -> ThreeDsFile.read(source, bytes);
        case OFF -> OffFile.read(source, bytes);
        case THREE_MF -> ThreeMfFile.read(source, bytes);
        case GLTF_1 -> Gltf1File.read(source, bytes);
        case UNCHECKED -> UncheckedFile.read(source, bytes);
        case DRACO -> DracoDecoder.read(source, bytes);
      };
    } catch (IllegalArgumentException invalid) {
      throw new ImportFailure(source.name(), String.valueOf(invalid.getMessage()), invalid);
    } catch (UnsatisfiedLinkError missing) {
      throw new ImportFailure(source.name(), String.valueOf(missing.getMessage()), missing);
    } catch (LinkageError missing) {
      throw new ImportFailure(
          source.name(),
          "needs a library that is missing or of another version: " + missing,
          missing);
    }
  }

  private static void refuseStandIns(ByteBuffer bytes) {
    if (!bytes.hasRemaining()) {
      throw new IllegalArgumentException("is empty");
    }
    ByteBuffer head = Encodings.utf8(bytes.slice(0, Math.min(bytes.limit(), SNIFFED_BYTES)));
    String start = Encodings.name(head).strip().toLowerCase(Locale.ROOT);
    if (start.startsWith("version https://git-lfs")) {
      throw new IllegalArgumentException("is a Git LFS pointer, not a model; run git lfs pull");
    }
    if (start.startsWith("<!doctype html") || start.startsWith("<html")) {
      throw new IllegalArgumentException("is a web page, not a model");
    }
  }
}
