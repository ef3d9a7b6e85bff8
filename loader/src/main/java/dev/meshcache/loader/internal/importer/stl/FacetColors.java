package dev.meshcache.loader.internal.importer.stl;

import dev.meshcache.loader.internal.importer.geometry.Values;
import dev.meshcache.loader.internal.importer.text.ByteSearch;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The colours in a binary STL file's facets: five bits a channel, and a top bit that says whether
 * they count. Writers disagree on both.
 *
 * <pre>
 * writer             header             lowest bits   top bit of a colour
 * VisCAM, SolidView                     blue          set
 * Magics             COLOR=rgba         red           clear
 * MeshLab            COLOR=rgb MATERIAL red           set
 * </pre>
 */
final class FacetColors implements Values {
  private static final String COLOR = "COLOR=";
  private static final int TOP_BIT = 0x8000;
  private static final int CHANNEL_BITS = 5;
  private static final int FULL = (1 << CHANNEL_BITS) - 1;

  private final ByteBuffer facets;
  private final int stride;
  private final boolean redFirst;
  private final int ownTopBit;
  private final float[] whole = {1, 1, 1};

  FacetColors(ByteBuffer header, ByteBuffer facets, int stride) {
    this.facets = facets;
    this.stride = stride;
    int at = ByteSearch.indexOf(header, COLOR, 0);
    int rgb = at + COLOR.length();
    redFirst = at >= 0 && rgb + whole.length <= header.limit();
    for (int i = 0; redFirst && i < whole.length; i++) {
      whole[i] = (header.get(rgb + i) & 0xFF) / 255f;
    }
    boolean meshLab = redFirst && ByteSearch.matches(header, rgb, "\177\177\177 MATERIAL=");
    ownTopBit = redFirst && !meshLab ? 0 : TOP_BIT;
  }

  /** Returns the colour of facets that have none of their own. */
  List<Float> whole() {
    return List.of(whole[0], whole[1], whole[2], 1f);
  }

  /** Nothing but zeros is a writer that knows no colours, and not a black model. */
  boolean anyOwn() {
    boolean own = false;
    boolean written = false;
    for (int facet = 0; facet < count() && !(own && written); facet++) {
      own |= (bits(facet) & TOP_BIT) == ownTopBit;
      written |= bits(facet) != 0;
    }
    return own && written;
  }

  @Override
  public int count() {
    return facets.limit() / stride;
  }

  @Override
  public int components() {
    return 3;
  }

  @Override
  public double get(int facet, int channel) {
    int bits = bits(facet);
    if ((bits & TOP_BIT) != ownTopBit) {
      return whole[channel];
    }
    return ((bits >> (CHANNEL_BITS * (redFirst ? channel : 2 - channel))) & FULL) / (float) FULL;
  }

  private int bits(int facet) {
    return facets.getChar((facet + 1) * stride - Character.BYTES);
  }
}
