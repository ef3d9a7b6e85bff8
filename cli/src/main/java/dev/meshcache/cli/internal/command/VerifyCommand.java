package dev.meshcache.cli.internal.command;

import dev.meshcache.ModelStore;
import dev.meshcache.Verdict;
import dev.meshcache.cli.internal.flag.GlobalFlags;
import dev.meshcache.cli.internal.output.ExitCodes;
import dev.meshcache.cli.internal.output.Output;
import dev.meshcache.loader.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "verify", description = "Check every byte of the cache, and list what is damaged.")
final class VerifyCommand implements Subcommand {
  private final GlobalFlags global;
  private final Output output;

  @Option(names = "--repair", description = "Drop the damaged entries.")
  boolean repair;

  VerifyCommand(GlobalFlags global, Output output) {
    this.global = global;
    this.output = output;
  }

  @Override
  public boolean writesCache() {
    return repair;
  }

  @Override
  public int run() {
    Verdict verdict;
    try (ModelStore store = repair ? ModelStore.open(global.cache()) : global.readStore(output)) {
      verdict = repair ? store.repair() : store.verify();
    }
    List<JsonObject> damaged = new ArrayList<>();
    for (Verdict.Damage damage : verdict.damaged()) {
      output.line(
          (damage.key().isEmpty() ? "(unknown key)" : damage.key()) + ": " + damage.problem());
      damaged.add(new JsonObject().put("key", damage.key()).put("problem", damage.problem()));
    }
    String remedy = repair ? " and dropped" : "; --repair drops them";
    output.line(
        verdict.checked()
            + " checked, "
            + damaged.size()
            + " damaged"
            + (verdict.isSound() ? "" : remedy));
    output.document(
        new JsonObject()
            .put("checked", verdict.checked())
            .put("damaged", damaged)
            .put("dropped", repair ? damaged.size() : 0));
    return verdict.isSound() || repair ? ExitCodes.OK : ExitCodes.FAILED;
  }
}
