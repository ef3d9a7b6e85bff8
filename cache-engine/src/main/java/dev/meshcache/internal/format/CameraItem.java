package dev.meshcache.internal.format;

/**
 * A camera.
 *
 * <pre>
 * meta
 * u8     1 if perspective
 * 6 f32  yfov, aspect ratio, xmag, ymag, znear, zfar
 * meta   of the projection
 * </pre>
 */
public record CameraItem(
    MetadataItem metadata,
    boolean perspective,
    float yfov,
    float aspectRatio,
    float xmag,
    float ymag,
    float znear,
    float zfar,
    MetadataItem projectionMetadata) {
  public void write(DocumentWriter out) {
    out.metadata(metadata).flag(perspective).f32(yfov).f32(aspectRatio).f32(xmag).f32(ymag);
    out.f32(znear).f32(zfar).metadata(projectionMetadata);
  }

  public static CameraItem read(DocumentReader in) {
    return new CameraItem(
        in.metadata(),
        in.flag(),
        in.f32(),
        in.f32(),
        in.f32(),
        in.f32(),
        in.f32(),
        in.f32(),
        in.metadata());
  }
}
