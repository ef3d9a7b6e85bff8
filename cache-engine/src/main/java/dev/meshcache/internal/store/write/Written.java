package dev.meshcache.internal.store.write;

import dev.meshcache.internal.store.catalog.Catalog;
import dev.meshcache.internal.store.read.MappedSegment;

/** Where a put went. */
public record Written(
    Catalog catalog,
    int slot,
    long location,
    long keyHash,
    MappedSegment segment,
    boolean replaced) {}
