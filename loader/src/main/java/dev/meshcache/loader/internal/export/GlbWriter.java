package dev.meshcache.loader.internal.export;

import dev.meshcache.Model;
import dev.meshcache.internal.bytes.ScratchJob;
import dev.meshcache.loader.internal.json.JacksonVersion;
import dev.meshcache.loader.internal.texture.JobRunner;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes the GLB container. The JSON streams out first and lays out the binary chunk as it goes;
 * the headers, which hold both sizes, are filled in last.
 */
public final class GlbWriter {
  private static final int MAGIC = 0x46546C67;
  private static final int JSON = 0x4E4F534A;
  private static final int BIN = 0x004E4942;
  private static final int CHUNK_HEADER_BYTES = 8;
  private static final int JSON_START = 12 + CHUNK_HEADER_BYTES;
  private static final long MAX_BYTES = 0xFFFF_FFFFL;

  private GlbWriter() {}

  /** Writes to an empty channel, and returns what could not be written as it was. */
  public static List<String> write(Model model, JobRunner decoder, SeekableByteChannel channel)
      throws IOException {
    JacksonVersion.require();
    ScratchJob scratch = ScratchJob.open();
    try (scratch;
        PngSpool spool = new PngSpool()) {
      return write(model, new PngConversion(spool, decoder), channel);
    }
  }

  private static List<String> write(Model model, PngConversion pngs, SeekableByteChannel channel)
      throws IOException {
    Set<String> changes = new LinkedHashSet<>();
    model.attachmentNames().forEach(name -> changes.add("attachment \"" + name + "\" is left out"));
    BinaryChunk binary = new BinaryChunk();
    BufferedOutput output = new BufferedOutput(channel);
    output.fill(JSON_START, 0);
    output.flush();
    try (JsonOut json = new JsonOut(Channels.newOutputStream(channel), changes)) {
      new DocumentJson(model, json, binary).write(pngs);
    }
    output.fill(-channel.position() & 3, ' ');
    output.flush();
    long jsonEnd = channel.position();
    long size = binary.size() == 0 ? jsonEnd : jsonEnd + CHUNK_HEADER_BYTES + binary.size();
    if (size > MAX_BYTES) {
      throw new IOException("the model needs " + size + " bytes, and a GLB holds at most 4 GiB");
    }
    if (binary.size() > 0) {
      output.putInts((int) binary.size(), BIN);
      binary.writeTo(output);
      output.flush();
    }
    channel.position(0);
    output.putInts(MAGIC, 2, (int) size, (int) (jsonEnd - JSON_START), JSON);
    output.flush();
    channel.position(size);
    return List.copyOf(changes);
  }
}
