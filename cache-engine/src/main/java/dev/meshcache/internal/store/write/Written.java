package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.read.MappedSegment;
import org.jspecify.annotations.Nullable;

/** Where a put went. There is a {@code segment} if the put came with a lease. */
public record Written(
    Catalog catalog,
    int slot,
    long location,
    long keyHash,
    @Nullable MappedSegment segment,
    boolean replaced) {}
