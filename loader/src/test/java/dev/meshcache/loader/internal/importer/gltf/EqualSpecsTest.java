package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.meshcache.ModelData;
import dev.meshcache.loader.internal.importer.BuiltInImporters;
import dev.meshcache.testing.ChildJvm;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Accessors and images become one object only if all that the file says of them is equal. */
class EqualSpecsTest {
  private static final String ACCESSOR =
      "'bufferView':0,'byteOffset':0,'componentType':5121,'type':'VEC4','normalized':false,"
          + "'count':300";
  private static final String IMAGE =
      "'name':'a','extras':1,'extensions':{'X':{}},'mimeType':'image/png','uri':'a.png'";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'other':1|true
      'bufferView':1|false
      'byteOffset':4|false
      'componentType':5120|false
      'type':'MAT2'|false
      'normalized':true|false
      'count':301|false
      'sparse':{'count':1,'indices':{'bufferView':0,'componentType':5121},'values':{'bufferView':0}}|false
      """)
  void accessors(String change, boolean same) throws IOException {
    ModelData model = read(change, "'other':1");

    assertThat(positions(model, 0) == positions(model, 1)).isEqualTo(same);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'other':1|true
      'name':'b'|false
      'extras':2|false
      'extensions':{'Y':{}}|false
      'mimeType':'image/jpeg'|false
      'uri':'b.png'|false
      'bufferView':0|false
      """)
  void images(String change, boolean same) throws IOException {
    ModelData model = read("'other':1", change);

    assertThat(model.images().get(0) == model.images().get(1)).isEqualTo(same);
  }

  @Test
  void comparingThemLinksNoGeneratedRecordMethod() {
    assertThat(ChildJvm.of(EqualSpecsTest.class).flags("-verbose:class").output())
        .contains("ImageLoader")
        .doesNotContain("java.lang.runtime.ObjectMethods");
  }

  public static void main(String[] args) throws IOException {
    read("'other':1", "'other':1");
  }

  /** Reads a file with two accessors and two images. In each second one, a later field wins. */
  private static ModelData read(String accessorChange, String imageChange) throws IOException {
    String fields =
        """
        'meshes':[{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{'POSITION':1}}]}],
        'bufferViews':[{'buffer':0,'byteLength':4096},{'buffer':0,'byteLength':4096}],
        'accessors':[{%s},{%s,%s}],'images':[{%s},{%s,%s}]
        """
            .formatted(ACCESSOR, ACCESSOR, accessorChange, IMAGE, IMAGE, imageChange);
    MemorySource source = new MemorySource(Gltf.glb(fields, Gltf.counting(4096)));
    source.files.put("a.png", Gltf.counting(8));
    source.files.put("b.png", Gltf.counting(8));
    return new BuiltInImporters(null).read("glb", source);
  }

  private static Object positions(ModelData model, int primitive) {
    return model.meshes().get(0).primitives().get(primitive).geometry().attributes().get(0);
  }
}
