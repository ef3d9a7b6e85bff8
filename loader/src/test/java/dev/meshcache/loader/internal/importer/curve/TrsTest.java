package dev.meshcache.loader.internal.importer.curve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.meshcache.Transform;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.junit.jupiter.api.Test;

class TrsTest {
  @Test
  void anyMatrixIsAProductOfTranslationsRotationsAndScales() {
    Random random = new Random(3);
    for (int round = 0; round < 2000; round++) {
      Matrix4d matrix = new Matrix4d();
      for (int i = 0; i < 12; i++) {
        matrix.set(i / 3, i % 3, round % 2 == 0 ? random.nextInt(3) - 1 : random.nextGaussian());
      }
      Matrix4f product = new Matrix4f();
      float[] values = new float[16];
      for (Transform part : Trs.split(matrix)) {
        part.copyMatrixTo(values, 0);
        product.mul(new Matrix4f().set(values));
      }
      assertThat(product.get(values)).containsExactly(matrix.get(new float[16]), within(1e-3f));
    }
  }
}
