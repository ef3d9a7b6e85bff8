package dev.meshcache.loader.internal.importer.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingsTest {
  @ParameterizedTest
  @CsvSource({"windows-31j, 木目表.png", "GBK, 木纹.png", "windows-1251, дерево.png"})
  void aFileNameInALegacyCodePageHasItsTrueReading(String codePage, String name) {
    String read = Encodings.name(Charset.forName(codePage).encode(name));
    assertThat(Encodings.otherReadings(read)).contains(name);
  }
}
