package dev.meshcache.internal.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.meshcache.testing.ChildJvm;
import dev.meshcache.testing.ProcessMemory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class OwnedBufferTest {
  @TempDir Path folder;

  @Test
  void closingFreesAtOnceWithChroniclesFlags() {
    assertThat(ChildJvm.of(Frees.class, folder).output()).isEqualTo("1 0 0");
  }

  @Test
  void closingFreesAtOnceAndSilentlyWithNoFlags() {
    ChildJvm child = ChildJvm.of(Frees.class, folder).withoutWriteFlags();
    if (Runtime.version().feature() >= 24) {
      child.flags("--sun-misc-unsafe-memory-access=warn");
    }
    assertThat(child.output()).isEqualTo("1 0 0");
  }

  @Test
  void closingTwiceIsHarmlessAndTheBytesAreRefusedAfterwards() {
    OwnedBuffer memory = OwnedBuffer.allocate(100);
    assertThat(memory.bytes().capacity()).isEqualTo(100);
    memory.close();
    memory.close();
    assertThatIllegalStateException().isThrownBy(memory::bytes);
  }

  static final class Frees {
    public static void main(String[] args) throws IOException {
      Path file = Files.write(Path.of(args[0], "owned"), new byte[1 << 16]);
      int open;
      try (OwnedBuffer mapping = OwnedBuffer.map(file, true)) {
        mapping.bytes().putInt(0, 7);
        open = ProcessMemory.mappings(file.toString()).size();
      }
      int closed = ProcessMemory.mappings(file.toString()).size();
      long before = ProcessMemory.directBytes();
      OwnedBuffer.allocate(1 << 20).close();
      System.out.print(open + " " + closed + " " + (ProcessMemory.directBytes() - before));
    }
  }
}
