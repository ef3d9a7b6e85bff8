package dev.meshcache.s3;

import dev.meshcache.Model;
import dev.meshcache.ModelStore;
import dev.meshcache.loader.testing.Expected;
import dev.meshcache.s3.testing.S3Server;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Another process: {@code push|pull STORE LOCATION ENDPOINT}, or {@code read STORE CORPUS}. */
final class SharingMain {
  private SharingMain() {}

  public static void main(String[] args) throws InterruptedException {
    if (args[0].equals("read")) {
      read(Path.of(args[1]), Expected.read(Path.of(args[2])));
      return;
    }
    try (ModelStore store = ModelStore.open(Path.of(args[1]));
        S3Remote remote = S3Server.remote(args[2], URI.create(args[3])).threads(2).open()) {
      System.out.println(
          args[0].equals("push")
              ? remote.push(store, S3Remote.DEFAULT_TAG)
              : remote.pull(store, S3Remote.DEFAULT_TAG));
    }
  }

  /** Checks each model as soon as it shows, and says when it has seen the first. */
  private static void read(Path directory, Expected expected) throws InterruptedException {
    Set<String> waiting = new HashSet<>(expected.files());
    try (ModelStore store = ModelStore.openReadOnly(directory)) {
      System.out.println("open");
      while (!waiting.isEmpty()) {
        for (String key : store.keys()) {
          if (waiting.remove(key)) {
            Model model = store.require(key);
            expected.check(key, model);
            if (waiting.size() == expected.files().size() - 1) {
              System.out.println("first");
            }
          }
        }
        Thread.sleep(50);
      }
    }
    System.out.println("all");
  }
}
