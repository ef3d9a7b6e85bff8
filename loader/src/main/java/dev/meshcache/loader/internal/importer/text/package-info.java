/** Text as editors and exporters save it: its encodings, and readers of lines and XML tags. */
@NullMarked
package dev.meshcache.loader.internal.importer.text;

import org.jspecify.annotations.NullMarked;
