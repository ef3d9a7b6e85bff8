package dev.meshcache.loader.internal.assimp;

import dev.meshcache.loader.internal.source.SourceFiles;
import java.nio.ByteBuffer;
import java.util.Locale;

/** The file formats that go through Assimp. */
enum Format {
  OBJ("OBJ"),
  FBX("FBX"),
  COLLADA("Collada"),
  PLY("PLY"),
  STL("STL"),
  STUDIO("3DS"),
  OFF("OFF"),
  THREE_MF("3MF"),
  GLTF_1("glTF 1.0");

  private static final int SNIFFED_BYTES = 64;

  final String title;

  Format(String title) {
    this.title = title;
  }

  static Format of(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return switch (extension) {
      case "obj" -> OBJ;
      case "fbx" -> FBX;
      case "dae" -> COLLADA;
      case "ply" -> PLY;
      case "stl" -> STL;
      case "3ds" -> STUDIO;
      case "off" -> OFF;
      case "3mf" -> THREE_MF;
      default -> throw new IllegalArgumentException("has an extension that Assimp is not used for");
    };
  }

  /** Checks the file, and rewrites what Assimp would misread. */
  Input prepare(SourceFiles source, ByteBuffer bytes) {
    refuseStandIns(bytes);
    Input input = new Input(source, this);
    switch (this) {
      case OBJ -> new ObjFile(input, Encodings.utf8(bytes)).prepare();
      case FBX -> new FbxFile(input).prepare(bytes);
      case COLLADA -> new ColladaFile(input, bytes).prepare();
      case PLY -> new PlyFile(input, bytes).prepare();
      case STL -> StlFile.prepare(input, bytes);
      case STUDIO -> StudioFile.prepare(input, bytes);
      case OFF -> OffFile.prepare(input, Encodings.utf8(bytes));
      case THREE_MF -> new ThreeMfFile(input, bytes).prepare();
      case GLTF_1 -> Gltf1File.prepare(input, bytes);
    }
    return input;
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
