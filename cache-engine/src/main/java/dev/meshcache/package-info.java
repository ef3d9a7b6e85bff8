/**
 * The model types and the store that serves them from memory-mapped files.
 *
 * <p>Rules for the whole package:
 *
 * <ul>
 *   <li>Model types are immutable and may be shared between threads.
 *   <li>Objects refer to each other by position in the model's lists; -1 means none.
 *   <li>Every buffer from a {@link dev.meshcache.Model} is direct, read-only, little-endian, starts
 *       at position 0 and is the caller's own view. Its bytes never change and it needs no release.
 *       A raw address taken from it is good only while the buffer or its model is reachable.
 *   <li>A part of a model is decoded the first time that it is asked for, which allocates once.
 *       After that, accessors take constant time, allocate nothing and suit a frame thread, unless
 *       their description says otherwise, as it does where one returns a new view.
 *   <li>A {@link dev.meshcache.Compression compressed} stream is the exception to both. Reading it
 *       allocates and takes the time to decode it whenever it is not in {@link
 *       dev.meshcache.DecodedMemory}, and throws {@link dev.meshcache.StoreException} if it is
 *       damaged, after which a copy's target holds nothing of use. A raw address or memory segment
 *       into it is good only while the buffer itself is reachable.
 * </ul>
 */
@NullMarked
package dev.meshcache;

import org.jspecify.annotations.NullMarked;
