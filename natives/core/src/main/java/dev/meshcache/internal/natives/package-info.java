/**
 * The native libraries, behind plain interfaces. Not API.
 *
 * <p>A game engine pins its own LWJGL, and two versions do not mix. So ours is no dependency: it
 * lies in our jars under {@code META-INF/meshcache/natives}, and only {@link
 * dev.meshcache.internal.natives.PrivateClassLoader} sees it. That loader also defines the
 * bindings, which are the classes in and below the package {@code lwjgl}. No other class may name
 * LWJGL or a binding, and a binding reaches only what is public in this package and below.
 *
 * <p>To add a library:
 *
 * <ol>
 *   <li>Write its interface here or in a package below, in the JDK's types and plain records.
 *   <li>Copy the module {@code natives/textures}, and change its LWJGL module, its licences and the
 *       interface that its module-info provides.
 *   <li>Implement the interface there, in a public class whose public constructor starts the
 *       library.
 *   <li>Add a constant to {@link dev.meshcache.internal.natives.NativeLibrary}, and call its {@code
 *       binding} method.
 *   <li>Give the module that calls it a dependency of scope {@code runtime}, and a {@code uses}
 *       line for the interface.
 *   <li>Add its licence folder to the zip, in {@code cli/src/dist/assembly.xml}.
 * </ol>
 */
@NullMarked
package dev.meshcache.internal.natives;

import org.jspecify.annotations.NullMarked;
