/** One class for each command, and the top one that chooses among them. Not API. */
@NullMarked
package dev.meshcache.cli.internal.command;

import org.jspecify.annotations.NullMarked;
