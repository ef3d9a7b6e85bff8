package dev.meshcache.loader.internal.source;

import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The model formats that no importer reads by default, by extension: lower case, no dot. */
public final class FurtherFormats {
  /** The bundled Assimp reads these. */
  private static final String READABLE =
      " ac3d amf assbin b3d blend bsp bvh dxf enff hmp ifc ifczip iqm irr irrmesh lwo lws lxo md2"
          + " md3 md5mesh mdc mdl mesh ms3d ndo nff ogex pmx q3o q3s sib smd step stp x x3d x3db"
          + " xgl zae zgl ";

  /** And these, which are as often a part of another model, or no model at all. */
  private static final String AMBIGUOUS =
      " 3d ac acc ase ask cob csm md5anim md5camera mot pk3 prj raw scn ter uc vta xml ";

  private static final String UNREADABLE =
      " 3dm abc bbmodel c4d drc dwg e57 f3d g3db g3dj iges igs j3o las laz m3d ma max mb pcd pmd"
          + " skp sldasm sldprt splat spz usd usda usdc usdz vox vrma vrml wrl x3dv ztl ";

  private FurtherFormats() {}

  /** Returns whether a file with this extension is most likely a model. */
  static boolean isModel(String extension) {
    return has(READABLE, extension) || has(UNREADABLE, extension);
  }

  /** Returns whether users can opt in to this format. */
  public static boolean isReadable(String extension) {
    return has(READABLE, extension) || has(AMBIGUOUS, extension);
  }

  /**
   * Returns the extensions as they are spelled here.
   *
   * @throws IllegalArgumentException if one is not {@link #isReadable}
   */
  public static Set<String> readable(String... extensions) {
    Set<String> checked = new TreeSet<>();
    for (String given : extensions) {
      String extension = given.substring(given.startsWith(".") ? 1 : 0).toLowerCase(Locale.ROOT);
      if (!isReadable(extension)) {
        throw new IllegalArgumentException(
            given
                + " is not among the unchecked formats, which are "
                + String.join(", ", allReadable()));
      }
      checked.add(extension);
    }
    return checked;
  }

  public static Set<String> allReadable() {
    return new TreeSet<>(Set.of((READABLE.strip() + AMBIGUOUS).split(" ")));
  }

  private static boolean has(String list, String extension) {
    return extension.indexOf(' ') < 0 && list.contains(" " + extension + " ");
  }
}
