package dev.meshcache.loader.internal.importer.isolation;

import dev.meshcache.PixelFormat;
import dev.meshcache.internal.access.TextureStore;
import dev.meshcache.internal.bytes.Scratch;
import dev.meshcache.loader.internal.importer.isolation.MessagePipe.Message;
import dev.meshcache.loader.internal.source.ImportFailure;
import dev.meshcache.loader.internal.texture.TextureJob;
import dev.meshcache.loader.internal.texture.TextureSettings;
import dev.meshcache.loader.internal.texture.encode.EncodedTexture;
import dev.meshcache.loader.internal.texture.encode.FormatFamily;
import dev.meshcache.loader.internal.texture.encode.TextureUse;
import dev.meshcache.loader.internal.texture.image.BadImageException;
import dev.meshcache.loader.internal.texture.image.NativeBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A texture job and its levels, as they cross the pipe. */
final class TextureMessages {
  private TextureMessages() {}

  static void sendJob(MessagePipe pipe, TextureJob job) throws IOException {
    TextureUse use = job.use();
    pipe.begin(Message.ENCODE)
        .number(use.content().ordinal())
        .number(use.alpha().ordinal())
        .number(use.cutoff());
    pipe.number(job.settings().family().ordinal()).number(job.settings().maxSize());
    pipe.bytes(job.file().slice(0, job.file().limit())).send();
  }

  static TextureJob readJob(MessagePipe pipe, Scratch scratch) throws IOException {
    TextureUse use =
        new TextureUse(
            pipe.readConstant(TextureUse.Content.values()),
            pipe.readConstant(TextureUse.Alpha.values()),
            pipe.readCount());
    TextureSettings settings =
        new TextureSettings(pipe.readConstant(FormatFamily.values()), pipe.readCount());
    return new TextureJob(pipe.readBytes(scratch), use, settings);
  }

  /** Runs a job in the child, and sends its levels or what went wrong. */
  static void answer(MessagePipe pipe, TextureJob job) throws IOException {
    try (EncodedTexture chain = job.run()) {
      TextureStore.Levels levels = chain.levels();
      pipe.begin(Message.LEVELS).number(levels.format().ordinal()).number(levels.srgb() ? 1 : 0);
      pipe.number(levels.width())
          .number(levels.height())
          .number(levels.count())
          .number(levels.warnings().size());
      for (String warning : levels.warnings()) {
        pipe.text(warning);
      }
      pipe.bytes(levels.bytes()).send();
    } catch (BadImageException e) {
      pipe.begin(Message.BAD_IMAGE).text(String.valueOf(e.getMessage())).send();
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      pipe.begin(Message.FAILED).text(ImportFailure.of("", e).problem()).send();
    }
  }

  static EncodedTexture readLevels(MessagePipe pipe) throws IOException {
    PixelFormat format = pipe.readConstant(PixelFormat.values());
    boolean srgb = pipe.readCount() != 0;
    int width = pipe.readCount();
    int height = pipe.readCount();
    int count = pipe.readCount();
    List<String> warnings = new ArrayList<>();
    for (int left = pipe.readCount(); left > 0; left--) {
      warnings.add(pipe.readText());
    }
    int size = pipe.readCount();
    // The heap spares this JVM all native code, but is no place for an 8K texture.
    boolean small =
        size <= Runtime.getRuntime().maxMemory() / 16 / Runtime.getRuntime().availableProcessors();
    NativeBytes memory = small ? null : NativeBytes.filled(size, later -> {});
    ByteBuffer bytes = memory == null ? ByteBuffer.allocate(size) : memory.buffer();
    EncodedTexture chain =
        new EncodedTexture(
            new TextureStore.Levels(format, srgb, width, height, count, warnings, bytes), memory);
    try {
      pipe.fill(bytes);
    } catch (IOException e) {
      chain.close();
      throw e;
    }
    return chain;
  }
}
