package dev.meshcache.loader.internal.texture.decode;

import static dev.meshcache.loader.internal.texture.decode.BadImagesTest.assertRefused;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.ascii;
import static dev.meshcache.loader.internal.texture.decode.ImageFiles.decode;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Node;

/** Files are edited as text, with a character for each byte. */
class JpegTest {
  private static final String TABLES = "\u00FF\u00C4";
  private static final String RESTART = "\u00FF\u00D2";
  private static final String END = "\u00FF\u00D9";
  private static final String SCAN = "\u00FF\u00DA";

  @ParameterizedTest
  @CsvSource({"false, 0", "false, 1", "false, 4", "true, 0", "true, 1", "true, 4"})
  void whatLosesNoTexelIsRead(boolean progressive, int interval) {
    String file = text(progressive, interval);
    int[] whole = decode(jpeg(false, 0));
    assertThat(decode(bytes(file))).isEqualTo(whole);
    assertThat(decode(bytes(file.replace(END, "")))).isEqualTo(whole);
    assertThat(decode(bytes(file.replace(END, RESTART + END + "more")))).isEqualTo(whole);
    assertThat(decode(bytes(file.replace(SCAN, "\0\0\0" + SCAN)))).isEqualTo(whole);
    assertThat(decode(bytes(file.replace(RESTART, "\u00FF" + RESTART)))).isEqualTo(whole);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyRestartIntervalMustBeInItsPlace(boolean progressive) {
    String file = text(progressive, 1);
    assertRefused(
        bytes(file.substring(0, file.indexOf(RESTART)) + END),
        "scan 1 breaks off after 3 of 6 intervals");
    assertRefused(bytes(file.replace(RESTART, "\0".repeat(8) + RESTART)), "stray bytes");
    assertThat(decode(bytes(file))).hasSize(41 * 23);
  }

  @Test
  void anEndMarkerDoesNotMendAFileThatIsCutShort() {
    String file = text(false, 0);
    assertRefused(bytes(file.substring(0, file.length() - 20) + END), "a scan ends early");
    assertRefused(bytes(file.substring(0, file.length() - 20)), "cut short");
    assertRefused(bytes(file.substring(0, file.indexOf(SCAN)) + END), "lacks a scan");
  }

  @Test
  void aScanNeedsItsTablesAndTheScansBeforeIt() {
    String file = text(true, 0);
    int scan = file.indexOf(SCAN);
    String head = file.substring(0, scan);
    assertRefused(bytes(head + file.substring(file.indexOf(TABLES, scan))), "the first scan");
    assertRefused(bytes(file.replace(TABLES, "\u00FF\u00FE")), "a table that it lacks");
  }

  @Test
  void theNumberOfScansIsLimited() {
    String file = text(true, 0).replace(END, "");
    String last = file.substring(file.lastIndexOf(SCAN));
    assertRefused(bytes(file + last.repeat(100) + END), "more than 100 scans");
  }

  /** Returns 41 by 23 texels, with a restart marker after each {@code interval} units. */
  static ByteBuffer jpeg(boolean progressive, int interval) {
    BufferedImage image = new BufferedImage(41, 23, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, 41, 23, ImageFiles.texels(41, 23, ImageFiles::inWebp), 0, 41);
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setProgressiveMode(
        progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
    IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
    Node tree = metadata.getAsTree(metadata.getNativeMetadataFormatName());
    IIOMetadataNode restart = new IIOMetadataNode("dri");
    restart.setAttribute("interval", String.valueOf(interval));
    tree.getLastChild().insertBefore(restart, tree.getLastChild().getFirstChild());
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
      metadata.setFromTree(metadata.getNativeMetadataFormatName(), tree);
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, metadata), options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return ByteBuffer.wrap(file.toByteArray());
  }

  private static String text(boolean progressive, int interval) {
    return ISO_8859_1.decode(jpeg(progressive, interval)).toString();
  }

  private static ByteBuffer bytes(String text) {
    return ByteBuffer.wrap(ascii(text));
  }
}
