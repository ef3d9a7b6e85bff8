package dev.meshcache.internal.store.write;

/**
 * What is left of a run of puts, these included, so that a segment or catalog is made large enough
 * at once.
 */
public record Forecast(int entries, long bytes) {}
