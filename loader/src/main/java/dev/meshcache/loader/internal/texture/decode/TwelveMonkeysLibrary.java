package dev.meshcache.loader.internal.texture.decode;

import com.twelvemonkeys.imageio.plugins.webp.WebPImageReaderSpi;
import java.awt.image.Raster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.imageio.ImageReader;
import javax.imageio.spi.ImageReaderSpi;
import javax.imageio.stream.ImageInputStreamImpl;

/** The only class that names TwelveMonkeys. It uses no registry, disk cache or display. */
public final class TwelveMonkeysLibrary implements WebpLibrary {
  private final ImageReaderSpi provider = new WebPImageReaderSpi();

  /** Links the reader, so that a missing jar shows now. */
  public TwelveMonkeysLibrary() throws IOException {
    provider.createReaderInstance().dispose();
  }

  @Override
  public void decode(byte[] file, int width, int height, ByteBuffer rgba) throws IOException {
    ImageReader reader = provider.createReaderInstance();
    try (Input input = new Input(file)) {
      reader.setInput(input, true, true);
      if (reader.getWidth(0) != width || reader.getHeight(0) != height) {
        throw new IOException("its image and its canvas differ in size");
      }
      copy(reader.read(0).getRaster(), rgba);
    } finally {
      reader.dispose();
    }
  }

  private static void copy(Raster raster, ByteBuffer rgba) {
    int bands = raster.getNumBands();
    byte[] stored = new byte[bands * raster.getWidth()];
    byte[] row = new byte[4 * raster.getWidth()];
    Arrays.fill(row, (byte) 255);
    for (int y = 0; y < raster.getHeight(); y++) {
      raster.getDataElements(0, y, raster.getWidth(), 1, stored);
      for (int x = 0; x < raster.getWidth(); x++) {
        for (int band = 0; band < bands; band++) {
          row[4 * x + band] = stored[bands * x + band];
        }
      }
      rgba.put(y * row.length, row);
    }
  }

  private static final class Input extends ImageInputStreamImpl {
    private final byte[] file;

    Input(byte[] file) {
      this.file = file;
    }

    @Override
    public int read() {
      bitOffset = 0;
      return streamPos < file.length ? file[(int) streamPos++] & 0xFF : -1;
    }

    @Override
    public int read(byte[] to, int offset, int length) {
      bitOffset = 0;
      if (streamPos >= file.length) {
        return length == 0 ? 0 : -1;
      }
      int count = (int) Math.min(length, file.length - streamPos);
      System.arraycopy(file, (int) streamPos, to, offset, count);
      streamPos += count;
      return count;
    }

    /**
     * The reader refuses an image of over 2048 times its file's length, as one of a single colour
     * is. Our own limit has been checked by now.
     */
    @Override
    public long length() {
      return Integer.MAX_VALUE;
    }
  }
}
