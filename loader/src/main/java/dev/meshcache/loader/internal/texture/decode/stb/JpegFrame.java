package dev.meshcache.loader.internal.texture.decode.stb;

import dev.meshcache.loader.internal.texture.image.BadImageException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The components of a JPEG file, and what its scans have given of each. A segment that is too short
 * gives an {@link IndexOutOfBoundsException}.
 */
final class JpegFrame {
  private static final class Component {
    int id;
    int across;
    int down;
    int quantizer;
    boolean scanned;
    // A bit for each of the 64 coefficients whose last bit has come.
    long complete;
  }

  private final List<Component> components = new ArrayList<>();
  private final boolean progressive;
  private final int width;
  private final int height;
  private int mostAcross = 1;
  private int mostDown = 1;

  JpegFrame(ByteBuffer segment, boolean progressive) {
    this.progressive = progressive;
    if (segment.get(0) != 8) {
      throw BadImageException.unsupported("JPEG", segment.get(0) + " bits a channel");
    }
    height = segment.getChar(1);
    width = segment.getChar(3);
    for (int i = 0; i < segment.get(5); i++) {
      Component component = new Component();
      component.id = segment.get(6 + 3 * i);
      component.across = segment.get(7 + 3 * i) >> 4 & 0xF;
      component.down = segment.get(7 + 3 * i) & 0xF;
      component.quantizer = segment.get(8 + 3 * i) & 0xFF;
      components.add(component);
      mostAcross = Math.max(mostAcross, component.across);
      mostDown = Math.max(mostDown, component.down);
    }
  }

  /** Returns the number of minimum coded units in the scan with this header. */
  int addScan(ByteBuffer header, JpegTables tables) {
    int count = header.get(0);
    int first = progressive ? header.get(1 + 2 * count) & 63 : 0;
    int last = progressive ? header.get(2 + 2 * count) & 63 : 63;
    int bitPositions = header.get(3 + 2 * count);
    boolean firstDc = first == 0 && bitPositions >> 4 == 0;
    for (int i = 0; i < count; i++) {
      Component component = component(header.get(1 + 2 * i));
      tables.require(component.quantizer, header.get(2 + 2 * i) & 0xFF, firstDc, last > 0);
      if (!component.scanned && !firstDc) {
        throw JpegData.damaged("it lacks the first scan of a component");
      }
      component.scanned = true;
      component.complete |= (bitPositions & 0xF) == 0 ? (-1L << first) & (-1L >>> (63 - last)) : 0;
    }
    // The unit of a scan of one component is one of its blocks.
    int across = count == 1 ? component(header.get(1)).across : 1;
    int down = count == 1 ? component(header.get(1)).down : 1;
    return ((width * across - 1) / (8 * mostAcross) + 1)
        * ((height * down - 1) / (8 * mostDown) + 1);
  }

  /** Returns whether each component has had a scan. */
  boolean isScanned() {
    return components.stream().allMatch(component -> component.scanned);
  }

  /** Returns whether no further scan could add anything. */
  boolean isComplete() {
    return components.stream().allMatch(component -> component.complete == -1);
  }

  private Component component(int id) {
    for (Component component : components) {
      if (component.id == id) {
        return component;
      }
    }
    throw JpegData.damaged("a scan names a component that it lacks");
  }
}
