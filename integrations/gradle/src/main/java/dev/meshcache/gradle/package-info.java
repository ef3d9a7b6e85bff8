/** The Gradle plugin {@code dev.meshcache}. */
@NullMarked
package dev.meshcache.gradle;

import org.jspecify.annotations.NullMarked;
