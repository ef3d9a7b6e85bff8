package dev.meshcache.loader.internal.importer.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.meshcache.Attribute;
import dev.meshcache.Geometry;
import dev.meshcache.IndexType;
import dev.meshcache.Model;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessorsTest {
  @Test
  void matrixColumnsLoseTheirPadding() {
    String view = "{'buffer':0,'byteLength':24}";
    assertThat(
            Gltf.values(
                Gltf.attribute(
                    "{'bufferView':0,'componentType':5121,'count':2,'type':'MAT2'}",
                    view,
                    Gltf.counting(24))))
        .containsExactly(0, 1, 4, 5, 8, 9, 12, 13);
    assertThat(
            Gltf.values(
                Gltf.attribute(
                    "{'bufferView':0,'componentType':5121,'count':1,'type':'MAT3'}",
                    view,
                    Gltf.counting(24))))
        .containsExactly(0, 1, 2, 4, 5, 6, 8, 9, 10);
  }

  @Test
  void sparseValuesReplaceInterleavedOnes() {
    Attribute attribute =
        Gltf.attribute(
            "{'bufferView':0,'byteOffset':1,'componentType':5120,'count':3,'type':'VEC2','sparse':{'count':1,"
                + "'indices':{'bufferView':1,'byteOffset':1,'componentType':5121},'values':{'bufferView':1,'byteOffset':20}}}",
            "{'buffer':0,'byteLength':11,'byteStride':4},{'buffer':0,'byteLength':24}",
            Gltf.counting(24));
    assertThat(Gltf.values(attribute)).containsExactly(1, 2, 20, 21, 9, 10);
  }

  @ParameterizedTest
  @CsvSource({"5121,UINT16", "5123,UINT16", "5125,UINT32"})
  void stridedIndicesArePackedAtTheirWidth(int componentType, IndexType width) {
    byte[] binary = Gltf.littleEndian(24).putLong(200).putLong(0).putLong(129).array();
    Geometry geometry =
        Gltf.geometry(
            new MemorySource(
                    Gltf.glb(
                        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],'bufferViews':[{'buffer':0,'byteLength':24,'byteStride':8}],"
                            + "'accessors':[{'componentType':5126,'count':201,'type':'VEC3'},{'bufferView':0,'count':3,'type':'SCALAR','componentType':"
                            + componentType
                            + "}]",
                        binary))
                .load());
    assertThat(geometry.indexType()).isEqualTo(width);
    assertThat(IntStream.range(0, 3).map(geometry::index)).containsExactly(200, 0, 129);
  }

  @Test
  void sharedIndicesAreCheckedAgainstEachPrimitivesVertices() {
    MemorySource source =
        new MemorySource(
            Gltf.glb(
                "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':2},{'attributes':{'POSITION':1},'indices':2}]}],"
                    + "'bufferViews':[{'buffer':0,'byteLength':3}],'accessors':[{'componentType':5126,'count':3,'type':'VEC3'},"
                    + "{'componentType':5126,'count':2,'type':'VEC3'},{'bufferView':0,'componentType':5121,'count':3,'type':'SCALAR'}]",
                Gltf.counting(4)));
    assertThatThrownBy(source::load)
        .hasMessageContaining("primitive 1: index 2 is 2, past the last vertex");
  }

  @Test
  void positionsThatOnlyAnUnknownExtensionHoldsAreAWarning() {
    MemorySource source =
        Gltf.text(
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'extensions':{'ACME_packing':{}}}]}],"
                + "'accessors':[{'componentType':5126,'count':3,'type':'VEC3'}]");
    assertThat(Gltf.values(Gltf.geometry(source.load()).attribute("POSITION"))).containsOnly(0);
    assertThat(source.warnings)
        .singleElement()
        .asString()
        .contains("mesh 0 has a primitive without POSITION data");
  }

  @Test
  void aPlainFallbackBesideDracoIsUsed() {
    Model model =
        new MemorySource(
                Gltf.glb(
                    "'extensionsUsed':['KHR_draco_mesh_compression'],'meshes':[{'primitives':[{'attributes':{'_A':0},"
                        + "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'_A':0}}}}]}],"
                        + "'bufferViews':[{'buffer':0,'byteLength':3}],'accessors':[{'bufferView':0,'componentType':5121,'count':3,'type':'SCALAR'}]",
                    Gltf.counting(4)))
            .load();
    assertThat(Gltf.values(Gltf.geometry(model).attribute("_A"))).containsExactly(0, 1, 2);
    assertThat(model.extensionsUsed()).isEmpty();
    assertThat(model.meshes().get(0).primitives().get(0).extensions()).isNull();
  }
}
