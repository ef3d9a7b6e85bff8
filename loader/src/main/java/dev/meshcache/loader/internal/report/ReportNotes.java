package dev.meshcache.loader.internal.report;

/** What the page and the terminal both say about their figures. */
public final class ReportNotes {
  public static final String GPU =
      "GPU: vertices, indices and textures; files count as RGBA8 with mipmaps, KTX2 and DDS as BC7.";
  public static final String ESTIMATES =
      "~ is an estimate: from image headers, and with --compress all from a sample.";

  private ReportNotes() {}
}
