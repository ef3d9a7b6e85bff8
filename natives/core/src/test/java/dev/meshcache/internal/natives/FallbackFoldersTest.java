package dev.meshcache.internal.natives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Loading where the first folder does not serve, in JVMs without a home. */
@EnabledOnOs(OS.LINUX)
class FallbackFoldersTest {
  private static final String WORKS = "loaded\n";

  @TempDir Path folder;
  private Path temporary;
  private Path programData;
  private Path classes = Path.of("target/classes");

  @BeforeEach
  void makeFolders() throws IOException {
    temporary = Files.createDirectory(folder.resolve("tmp"));
    programData = Files.createDirectory(folder.resolve("ProgramData"));
  }

  @Test
  void aTemporaryFolderThatIsOpenToAllServesForOneRun() throws IOException {
    chmod(temporary, "rwxrwxrwx");

    assertThat(load()).isEqualTo(WORKS);
    assertThat(temporary.toFile().list()).noneMatch(name -> name.startsWith(RunFolder.PREFIX));
  }

  @Test
  void aProcessThatRunsNoHookLeavesNoFolderAndCanLoadMore() throws IOException {
    chmod(temporary, "rwxrwxrwx");

    assertThat(load("-Dhalt=true")).isEqualTo(WORKS + "started meshoptimizer\n");
    assertThat(temporary.toFile().list()).noneMatch(name -> name.startsWith(RunFolder.PREFIX));
  }

  @Test
  void aChosenFolderThatOthersShareGetsAPrivateOneInside() throws IOException {
    Path chosen = chmod(Files.createDirectory(folder.resolve("chosen")), "rwxrwxr-x");

    assertThat(load("-Dmeshcache.natives.dir=" + chosen)).isEqualTo(WORKS);
    File[] made = chosen.toFile().listFiles();
    assertThat(made).hasSize(1);
    assertThat(mode(made[0].toPath())).isEqualTo("rwx------");
  }

  @Test
  void eachFolderIsTriedWhenLoadingFailsAndWindowsEndsOutsideTheProfile() throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));

    // Linux cannot load a DLL from any of them.
    String failed = ", java.lang.UnsatisfiedLinkError";
    assertThat(load("-Dos.name=Windows 11", "-Duser.home=" + home))
        .containsSubsequence(
            "in " + home.resolve("AppData/Local/meshcache/natives") + failed,
            "in " + temporary + failed,
            "in " + programData + failed);
    assertThat(programData).isEmptyDirectory();
  }

  @Test
  void aRefusalTellsTheModeAndTheCure() throws IOException {
    chmod(temporary, "rwxrwxrwx");

    assertThat(load("-Dos.name=Windows 11"))
        .contains("another user can write to " + temporary + " (mode 777", "chmod go-w");
  }

  @Test
  void aLaterRunRemovesOnlyAbandonedFolders() throws IOException {
    Path old = Files.createDirectory(temporary.resolve(RunFolder.PREFIX + "old"));
    Files.createFile(old.resolve("lwjgl.dll"));
    Path fresh = Files.createDirectory(temporary.resolve(RunFolder.PREFIX + "fresh"));
    Path other = Files.createDirectory(temporary.resolve("other"));
    Files.createFile(other.resolve("kept"));
    Files.createSymbolicLink(temporary.resolve(RunFolder.PREFIX + "link"), other);
    Files.setLastModifiedTime(old, FileTime.fromMillis(0));
    Files.setLastModifiedTime(other, FileTime.fromMillis(0));

    assertThat(mode(RunFolder.createIn(temporary))).isEqualTo("rwx------");
    assertThat(old).doesNotExist();
    assertThat(fresh).exists();
    assertThat(other.resolve("kept")).exists();
  }

  @Test
  void aJarThatRelocatesLwjglIsToldSo() throws IOException {
    Path relocated = folder.resolve("relocated");
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.toList()) {
        Path copy = Files.copy(file, relocated.resolve(classes.relativize(file)));
        if (copy.toString().endsWith(".class")) {
          String bytes = Files.readString(copy, ISO_8859_1);
          Files.writeString(copy, bytes.replaceAll("org([./]lwjgl)", "our$1"), ISO_8859_1);
        }
      }
    }
    classes = relocated;

    assertThat(load()).contains("this jar relocates LWJGL to our.lwjgl.*; remove that relocation");
  }

  private String load(String... flags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(List.of("-Duser.home=?", "-Djava.io.tmpdir=" + temporary));
    command.addAll(List.of(flags));
    command.addAll(List.of("-cp", classes + ":target/test-classes", Load.class.getName()));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().remove("XDG_CACHE_HOME");
    builder.environment().put("ProgramData", programData.toString());
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
  }

  private static Path chmod(Path path, String mode) throws IOException {
    return Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }

  static final class Load {
    public static void main(String[] args) {
      try {
        NativeMemory.get().allocate(1);
        System.out.println("loaded");
        if (Boolean.getBoolean("halt")) {
          Meshoptimizer.get();
          System.out.println("started meshoptimizer");
          Runtime.getRuntime().halt(0);
        }
      } catch (UnsatisfiedLinkError e) {
        System.out.println(e.getMessage());
      }
    }
  }
}
