package dev.meshcache.loader.internal.importer.geometry;

/** A place in {@link Faces}, which is moved from one to the next. */
final class Corner {
  int face;
  int number;
  int vertex;

  Corner moveTo(Faces faces, int toFace, int toNumber) {
    face = toFace;
    number = toNumber;
    vertex = faces.vertex(toNumber);
    return this;
  }
}
