package dev.meshcache;

/** How much of a model a restore checks. */
public enum Verification {
  /**
   * Every byte, which also pages the model in: the right bytes or a miss. A record that models
   * share is checked once while the store is open. The default.
   */
  CHECKSUMS,
  /**
   * Only the entry's header and key, if its segment was closed cleanly. The cost does not depend on
   * the model's size, and the data is trusted as that of any other file is.
   */
  HEADERS
}
