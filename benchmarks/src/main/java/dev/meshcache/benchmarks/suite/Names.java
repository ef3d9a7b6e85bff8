package dev.meshcache.benchmarks.suite;

import dev.meshcache.SegmentKind;
import java.util.Locale;

/** What the table calls contenders and sizes. */
final class Names {
  private Names() {}

  static String of(String contender) {
    return switch (contender) {
      case "meshcache-headers" -> "meshcache, HEADERS";
      case "lmdb" -> "LMDB";
      case "chronicle" -> "Chronicle Map";
      case "rocksdb" -> "RocksDB";
      case "files" -> "mapped files";
      case "assimp" -> "Assimp";
      case "jgltf" -> "JglTF";
      case "assimp-stb" -> "Assimp and stb_image";
      case "jgltf-stb" -> "JglTF and stb_image";
      case "jme" -> "jME glTF";
      case "j3o" -> "jME .j3o";
      case "j3o-trees" -> "jME .j3o with its trees";
      case "jme-tuned" -> "jME, small leaves";
      default -> contender;
    };
  }

  static String of(SegmentKind kind) {
    return kind == SegmentKind.PLAIN ? "plain" : "Chronicle";
  }

  static String size(int kibibytes) {
    return kibibytes < 1024 ? kibibytes + " KiB" : kibibytes / 1024 + " MiB";
  }

  static String count(int number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
