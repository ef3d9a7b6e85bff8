package dev.meshcache.loader.internal.importer.obj;

import dev.meshcache.Material.TextureRef;
import dev.meshcache.Metadata;
import dev.meshcache.Sampler;
import dev.meshcache.loader.internal.importer.scene.TextureSet;
import dev.meshcache.loader.internal.importer.text.LineReader;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A texture's file and options, as a statement such as {@code map_Kd} gives them. */
final class MtlMap {
  private static final Set<String> ONE_WORD_OPTIONS =
      Set.of(
          "-blendu -blendv -boost -cc -clamp -imfchan -texres -type -bm -colorspace"
              .split(" ", -1));
  private static final Set<String> VECTOR_OPTIONS = Set.of("-o", "-s", "-t", "-mm");
  private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.,]++([eE][-+]?\\d++)?");

  private final float[] offset = {0, 0, 0};
  private final float[] scale = {1, 1, 1};
  private final String path;
  private float strength = 1;
  private int wrap = TextureSet.REPEAT;

  /** Reads the current line. {@code locate} leads from the file as it is named to its path. */
  MtlMap(LineReader lines, UnaryOperator<String> locate) {
    int word = 1;
    while (word + 2 < lines.words()) {
      String option = lines.keyword(word);
      if (ONE_WORD_OPTIONS.contains(option)) {
        if (option.equals("-bm")) {
          strength = number(lines, word + 1);
        } else if (option.equals("-clamp") && lines.is(word + 1, "on")) {
          wrap = TextureSet.CLAMP_TO_EDGE;
        }
        word += 2;
      } else if (VECTOR_OPTIONS.contains(option)) {
        float[] values = option.equals("-o") ? offset : option.equals("-s") ? scale : new float[3];
        word++;
        for (int i = 0; i < 3 && word + 1 < lines.words() && isNumber(lines.word(word)); i++) {
          values[i] = (float) lines.decimal(word++);
        }
      } else {
        break;
      }
    }
    path = locate.apply(lines.rest(word));
  }

  /** Returns a word as a number, with 0 for one that is not finite. */
  static float number(LineReader lines, int word) {
    float value = (float) lines.decimal(word);
    return Float.isFinite(value) ? value : 0;
  }

  TextureRef use(TextureSet textures) {
    return new TextureRef(
        textures.transform(offset[0], offset[1], scale[0], scale[1], 0),
        textures.add(path, textures::file, new Sampler(Metadata.NONE, 0, 0, wrap, wrap)),
        0,
        strength);
  }

  private static boolean isNumber(String word) {
    return NUMBER.matcher(word).matches();
  }
}
