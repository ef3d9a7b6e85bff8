package dev.meshcache.internal.format;

import java.util.List;

/**
 * An animation.
 *
 * <pre>
 * meta
 * list  attributes: the distinct curves, laid out by {@link CurvePack}
 * list  samplers: meta; 2 count, the curves of input and output; u8 interpolation
 * list  channels: meta; count sampler; ref node; name path; meta of the target
 * </pre>
 */
public record AnimationItem(
    MetadataItem metadata,
    List<AttributeItem> curves,
    List<KeyframesItem> samplers,
    List<ChannelItem> channels) {
  /** One of glTF's animation samplers. Its input and output are indices into the curves. */
  public record KeyframesItem(MetadataItem metadata, int input, int output, int interpolation) {}

  /** The property that a sampler drives. */
  public record ChannelItem(
      MetadataItem metadata, int sampler, int node, String path, MetadataItem targetMetadata) {}

  public void write(DocumentWriter out) {
    out.metadata(metadata);
    int[] stored = CurvePack.write(out, curves);
    out.count(samplers.size());
    for (KeyframesItem keys : samplers) {
      out.metadata(keys.metadata)
          .count(stored[keys.input])
          .count(stored[keys.output])
          .u8(keys.interpolation);
    }
    out.count(channels.size());
    for (ChannelItem channel : channels) {
      out.metadata(channel.metadata).count(channel.sampler).reference(channel.node);
      out.name(channel.path).metadata(channel.targetMetadata);
    }
  }

  public static AnimationItem read(DocumentReader in) {
    MetadataItem metadata = in.metadata();
    List<AttributeItem> curves = AttributeItem.readCurves(in);
    KeyframesItem[] samplers = new KeyframesItem[in.size()];
    for (int i = 0; i < samplers.length; i++) {
      samplers[i] = new KeyframesItem(in.metadata(), in.count(), in.count(), in.u8());
    }
    ChannelItem[] channels = new ChannelItem[in.size()];
    for (int i = 0; i < channels.length; i++) {
      channels[i] =
          new ChannelItem(in.metadata(), in.count(), in.reference(), in.name(), in.metadata());
    }
    return new AnimationItem(metadata, curves, List.of(samplers), List.of(channels));
  }
}
