package dev.meshcache.loader.internal.importer.fbx.motion;

/** Takes the times between which a value is smooth. */
@FunctionalInterface
public interface KeyVisitor {
  void visit(double seconds, boolean mayJump);
}
