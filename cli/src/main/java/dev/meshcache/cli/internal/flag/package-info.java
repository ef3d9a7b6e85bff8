/** The flags that several commands share, and how their values are read. Not API. */
@NullMarked
package dev.meshcache.cli.internal.flag;

import org.jspecify.annotations.NullMarked;
