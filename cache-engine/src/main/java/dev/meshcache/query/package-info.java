/**
 * Questions that are answered from a model's stored data, with no renderer.
 *
 * <p>A matrix is 16 floats in column-major order.
 */
@NullMarked
package dev.meshcache.query;

import org.jspecify.annotations.NullMarked;
