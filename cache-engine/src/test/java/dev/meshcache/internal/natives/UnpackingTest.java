package dev.meshcache.internal.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnpackingTest {
  private final byte[] content = new byte[1 << 20];

  @TempDir Path folder;
  private Path root;
  private BundledFile bundled;

  @BeforeEach
  void bundle() throws IOException {
    new Random(1).nextBytes(content);
    root = folder.resolve("root");
    bundled = bundle(content);
  }

  private BundledFile bundle(byte[] bytes) throws IOException {
    return new BundledFile("lib.so", Files.write(folder.resolve("source"), bytes).toUri().toURL());
  }

  @Test
  void aSoundFileIsNotWrittenAgain() throws IOException {
    Path file = bundled.unpack(root, 1);
    Path link = Files.createLink(folder.resolve("link"), file);

    assertThat(Files.isSameFile(bundled.unpack(root, 1), link)).isTrue();
    assertThat(file).hasBinaryContent(content);
  }

  @Test
  void theContentAloneNamesTheFolder() throws IOException {
    Path file = bundled.unpack(root, 1);
    Path jar = folder.resolve("a.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new ZipEntry("lib.so"));
      out.write(content);
    }

    assertThat(
            new BundledFile("lib.so", new URL("jar:" + jar.toUri() + "!/lib.so")).unpack(root, 1))
        .isEqualTo(file);
    content[7]++;
    assertThat(bundle(content).unpack(root, 1)).isNotEqualTo(file);
  }

  @Test
  void whatADamagedDiskOrAKilledProcessLeftIsReplaced() throws IOException {
    Path file = bundled.unpack(root, 1);
    byte[] flipped = content.clone();
    flipped[1000] ^= 1;

    for (byte[] left : List.of(flipped, new byte[0], "short".getBytes(StandardCharsets.UTF_8))) {
      Files.write(file, left);
      Files.write(file.resolveSibling("1234.part"), left);
      assertThat(bundled.unpack(root, 1)).hasBinaryContent(content);
      assertThat(file.getParent().toFile().list()).containsExactly("lib.so");
    }
  }

  @Test
  void racingWritersAllGetTheWholeFile() throws Exception {
    int writers = 6;
    CyclicBarrier start = new CyclicBarrier(writers);
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    try {
      for (int round = 0; round < 20; round++) {
        Path fresh = root.resolve("round" + round);
        Callable<byte[]> writer =
            () -> {
              start.await();
              return Files.readAllBytes(bundled.unpack(fresh, 1));
            };
        for (Future<byte[]> seen : threads.invokeAll(Collections.nCopies(writers, writer))) {
          assertThat(seen.get()).isEqualTo(content);
        }
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aFolderThatOthersCanChangeIsRefused() throws IOException {
    Path inner = new UnpackFolder(root.resolve("inner"), UnpackFolder.Kind.CACHE).open();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(inner)))
        .isEqualTo("rwx------");

    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(new UnpackFolder(inner, UnpackFolder.Kind.CACHE)::open)
        .hasMessage("another user can write to " + root.toRealPath());
    assertThatThrownBy(new UnpackFolder(root, UnpackFolder.Kind.CHOSEN)::open)
        .hasMessage("another user can write to " + root.toRealPath());
    assertThat(new UnpackFolder(inner, UnpackFolder.Kind.CHOSEN).open()).isEqualTo(inner);
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void anotherUsersFolderIsRefused() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a folder away");
    UnpackFolder taken = new UnpackFolder(root, UnpackFolder.Kind.CACHE);
    Files.setAttribute(taken.open(), "unix:uid", 54321);

    assertThatThrownBy(taken::open).hasMessageContaining("another user can write to");
  }

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64, linux-x64/liblwjgl.so",
    "Linux, aarch64, linux-arm64/liblwjgl.so",
    "Mac OS X, x86_64, macos-x64/liblwjgl.dylib",
    "Mac OS X, aarch64, macos-arm64/liblwjgl.dylib",
    "Windows 11, amd64, windows-x64/lwjgl.dll",
    "Windows 11, aarch64, windows-arm64/lwjgl.dll"
  })
  void eachPlatformHasItsBinaries(String os, String architecture, String core) throws IOException {
    NativePlatform platform = NativePlatform.of(os, architecture);

    assertThat(platform.id() + "/" + platform.fileName("lwjgl")).isEqualTo(core);
    List<String> binaries = List.of("lwjgl", "lwjgl_meshoptimizer");
    assertThat(LibraryFiles.find("meshcache-engine", "lwjgl", binaries, platform).binaries())
        .hasSize(2);
  }
}
