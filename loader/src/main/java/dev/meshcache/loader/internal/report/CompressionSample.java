package dev.meshcache.loader.internal.report;

import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.DirectMemory;
import dev.meshcache.internal.bytes.Slices;
import dev.meshcache.loader.internal.export.Png;
import dev.meshcache.loader.internal.texture.JobRunner;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Learns how far Zstandard shrinks textures, from strips of a few. An image that its own file
 * shrinks well shrinks well as blocks too, so images are grouped by their use and their files'
 * bytes per texel, and one stands for each group. The choice does not depend on the order of the
 * offers.
 */
final class CompressionSample {
  private static final int MAX_IMAGES = 8;
  private static final long MAX_DECODED_TEXELS = 48L << 20;
  private static final int STRIP_ROWS = 32;
  private static final int STRIP_TEXELS_PER_IMAGE = 1 << 18;
  private static final long IDEAL_TEXELS = 2048 * 2048;

  private static final Comparator<SourceTexture> BEST_FIRST =
      Comparator.comparingDouble(
              (SourceTexture it) -> Math.abs(Math.log((double) it.texels() / IDEAL_TEXELS)))
          .thenComparingLong(SourceTexture::id);

  private record Member(SourceTexture texture, ByteBuffer file) {}

  private record Group(TextureUse.Content content, long density) {}

  private record Ratio(SourceTexture texture, double share) {}

  private final JobRunner encoder;
  private final Map<Group, Member> chosen = new HashMap<>();
  private final Map<Group, Long> groupTexels = new HashMap<>();

  private final Map<FormatFamily, List<Ratio>> ratios = new EnumMap<>(FormatFamily.class);
  private @Nullable List<Member> strips;

  CompressionSample(JobRunner encoder) {
    this.encoder = encoder;
  }

  void offer(SourceTexture texture, ByteBuffer file) {
    Group group = new Group(texture.use().content(), Math.round(2 * density(texture)));
    groupTexels.merge(group, texture.texels(), Long::sum);
    Member rival = chosen.get(group);
    if (rival == null || BEST_FIRST.compare(texture, rival.texture()) < 0) {
      // A copy, because the model's files end with its import.
      ByteBuffer copy =
          Slices.append(file.slice(0, file.limit()), DirectMemory.allocate(file.limit())).flip();
      chosen.put(group, new Member(texture, copy));
    }
  }

  boolean canTell(FormatFamily family) {
    return !ratiosOf(family).isEmpty();
  }

  /** Returns the share of its bytes that a texture keeps when compressed. */
  double ratio(SourceTexture texture, FormatFamily family) {
    return Collections.min(
            ratiosOf(family), Comparator.comparingDouble(it -> distance(it.texture(), texture)))
        .share();
  }

  private static double distance(SourceTexture first, SourceTexture second) {
    boolean alike = first.use().content() == second.use().content();
    return Math.abs(density(first) - density(second)) + (alike ? 0 : 1);
  }

  /** Returns the binary logarithm of the file's bytes per texel. */
  private static double density(SourceTexture texture) {
    return Math.log((double) texture.fileBytes() / texture.texels()) / Math.log(2);
  }

  private List<Ratio> ratiosOf(FormatFamily family) {
    return ratios.computeIfAbsent(family, this::encodeStrips);
  }

  private List<Ratio> encodeStrips(FormatFamily family) {
    List<Ratio> found = new ArrayList<>();
    for (Member strip : strips()) {
      try (EncodedTexture chain = encode(strip, family)) {
        double stored = (double) Contents.ofTexture(0, chain.levels(), true).storedBytes();
        found.add(new Ratio(strip.texture(), stored / chain.levels().bytes().limit()));
      } catch (RuntimeException | LinkageError unusable) {
        // The other images stand in for this one.
      }
    }
    return found;
  }

  /** Decodes the images of the largest groups, and keeps strips of each as a file. */
  private List<Member> strips() {
    if (strips == null) {
      strips = new ArrayList<>();
      List<Group> groups = new ArrayList<>(groupTexels.keySet());
      groups.sort(
          Comparator.comparingLong((Group group) -> -groupTexels.getOrDefault(group, 0L))
              .thenComparing(Group::content)
              .thenComparingLong(Group::density));
      long decoded = 0;
      for (Member member : groups.stream().map(chosen::get).toList()) {
        if (strips.size() == MAX_IMAGES || decoded >= MAX_DECODED_TEXELS) {
          break;
        }
        try (EncodedTexture chain = encode(member, FormatFamily.RGBA8)) {
          strips.add(new Member(member.texture(), cut(chain.levels())));
          decoded += member.texture().texels();
        } catch (IOException | RuntimeException | LinkageError unusable) {
          // A broken image, or no decoder: the next group takes its place.
        }
      }
    }
    return strips;
  }

  /** Also decoding goes through the runner, which is what isolates it. */
  private EncodedTexture encode(Member member, FormatFamily family) {
    return encoder.run(
        new TextureJob(member.file(), member.texture().use(), new TextureSettings(family, 0)));
  }

  /** Returns a PNG of evenly spread strips of the largest level, or of all of a small one. */
  private static ByteBuffer cut(TextureStore.Levels rgba) throws IOException {
    int rowBytes = 4 * rgba.width();
    int count = Math.max(2, STRIP_TEXELS_PER_IMAGE / STRIP_ROWS / rgba.width());
    int rows = Math.min(rgba.height(), count * STRIP_ROWS);
    ByteBuffer texels = rgba.bytes();
    if (rows < rgba.height()) {
      texels = ByteBuffer.allocate(rows * rowBytes);
      for (int i = 0; i < count; i++) {
        // Strips start on a row of blocks, so that they are encoded as in the whole image.
        int top = (2 * i + 1) * (rgba.height() - STRIP_ROWS) / (2 * count) & ~3;
        texels.put(rgba.bytes().slice(top * rowBytes, STRIP_ROWS * rowBytes));
      }
    }
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    Png.write(rgba.width(), rows, texels, png);
    return ByteBuffer.wrap(png.toByteArray());
  }
}
