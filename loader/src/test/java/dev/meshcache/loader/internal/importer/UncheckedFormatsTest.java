package dev.meshcache.loader.internal.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Model;
import dev.meshcache.loader.ImportException;
import dev.meshcache.loader.ModelCache;
import dev.meshcache.loader.PackException;
import dev.meshcache.loader.PreloadReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class UncheckedFormatsTest {
  private static final String MESH =
      """
      MD5Version 10
      commandline ""
      numJoints 1
      numMeshes 1
      joints {
        "hip" -1 ( 0 0 0 ) ( 0 0 0 )
      }
      mesh {
        shader "wood.png"
        numverts 3
        vert 0 ( 0 0 ) 0 1
        vert 1 ( 1 0 ) 1 1
        vert 2 ( 0 1 ) 2 1
        numtris 1
        tri 0 0 1 2
        numweights 3
        weight 0 0 1 ( 0 0 0 )
        weight 1 0 1 ( 1 0 0 )
        weight 2 0 1 ( 0 1 0 )
      }
      """;

  private static final String RIGGED =
      """
      xof 0303txt 0032
      Frame hip {
      }
      Frame body {
        Mesh {
          3; 0;0;0;, 1;0;0;, 0;1;0;;
          1; 3;0,1,2;;
          SkinWeights {
            "hip"; 3; 0,1,2; 1, 1, 1;
            1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1;;
          }
        }
      }
      AnimationSet walk {
        Animation {
          { hip }
          AnimationKey { 2; 2; 0;3;0, 0, 0;;, 100;3;5, 0, 0;;; }
        }
      }
      """;

  @RegisterExtension static final ModelFolder FOLDER = new ModelFolder();

  @Test
  void modelsThatNoImporterReadsAreCountedByExtension(@TempDir Path out) {
    Path folder = FOLDER.write("a.blend", "x").getParent();
    List.of("deep/b.BLEND", "c.usdz", "._c.usdz", "notes.xml", "hero.ase", "a.blend1")
        .forEach(name -> FOLDER.write(name, "x"));
    try (ModelCache cache = FOLDER.builder("counting").open()) {
      assertThatThrownBy(() -> cache.pack(folder, out))
          .isInstanceOf(PackException.class)
          .hasMessageEndingWith("only .blend, .usdz");

      FOLDER.write("a.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n");
      PreloadReport report = cache.preload(List.of(folder, folder.resolve("deep"))).join();

      assertThat(report.imported()).isEqualTo(1);
      assertThat(report.skipped()).containsExactly(Map.entry("blend", 2), Map.entry("usdz", 1));
      assertThat(cache.pack(folder, out).skipped()).isEqualTo(report.skipped());
    }
  }

  @Test
  void refusalsSayWhatCanBeOptedInTo() {
    assertThatThrownBy(() -> FOLDER.load("a.md5mesh", MESH))
        .isInstanceOf(ImportException.class)
        .hasMessageEndingWith("--unchecked-formats md5mesh");
    for (String wrong : List.of("usdz", "fbx", "", "x x3d")) {
      assertThatThrownBy(() -> FOLDER.builder("none").uncheckedFormats(wrong))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("dxf, enff");
    }
  }

  @Test
  @Tag("slow")
  void anUncheckedFormatIsReadInAChildWithItsOtherFilesAndMarked() {
    Path file = FOLDER.write("hero.x", RIGGED);
    long children = ProcessHandle.current().children().count();
    try (ModelCache cache = FOLDER.builder("opted").uncheckedFormats(".MD5MESH", "x").open()) {
      Model model = cache.loadModel(file);

      assertThat(ProcessHandle.current().children().count()).isEqualTo(children + 1);
      assertThat(model.warnings().get(0)).startsWith("unchecked: ").contains(".x");
      assertThat(ModelFolder.geometry(model).indexCount()).isEqualTo(3);
      assertThat(model.skins()).hasSize(1);
      assertThat(ModelFolder.floats(model.animations().get(0).samplers().get(0).output()))
          .contains(5f);
      assertThat(cache.explain(file).isHit()).isTrue();

      // Assimp finds this format's motion by the mesh file's name.
      Path mesh = FOLDER.write("hero.md5mesh", MESH);
      cache.loadModel(mesh);
      FOLDER.write("hero.md5anim", "MD5Version 10\ncommandline \"\"\n");
      assertThat(cache.explain(mesh).message()).contains("hero.md5anim");

      PreloadReport report =
          cache.preload(List.of(FOLDER.write("bad.x", "xof 0303txt no").getParent())).join();
      assertThat(report.skipped()).isEmpty();
      assertThat(report.failures().get(0).failure()).hasMessageContaining("cannot be read as .x");
    }
  }
}
