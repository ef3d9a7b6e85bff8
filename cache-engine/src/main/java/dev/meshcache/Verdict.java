package dev.meshcache;

import dev.meshcache.internal.store.read.CatalogScan;
import java.util.Comparator;
import java.util.List;

/** What {@link ModelStore#verify()} found. */
public final class Verdict {
  /**
   * One damaged entry.
   *
   * @param key its key, or an empty string if the damage hides it
   * @param problem the place and the cause
   */
  public record Damage(String key, String problem) {}

  private final int checked;
  private final List<Damage> damaged;

  Verdict(CatalogScan.Findings findings) {
    checked = findings.checked();
    damaged =
        findings.damaged().stream()
            .map(damage -> new Damage(damage.key(), damage.problem()))
            .sorted(Comparator.comparing(Damage::key))
            .toList();
  }

  /** Returns the number of entries that were checked, sound or not. */
  public int checked() {
    return checked;
  }

  /** Returns the damaged entries, by key. */
  public List<Damage> damaged() {
    return damaged;
  }

  /** Returns whether nothing is damaged. */
  public boolean isSound() {
    return damaged.isEmpty();
  }

  @Override
  public String toString() {
    return checked + " checked, damaged: " + damaged;
  }
}
