package dev.meshcache.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Optional;

/** A {@code warm --watch --json} that runs in the background. */
final class BackgroundWatch implements AutoCloseable {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  private final Thread thread;

  BackgroundWatch(Workspace space, Path path) throws InterruptedException {
    thread = new Thread(() -> Run.start(out, err, space.line("warm", path, "--watch", "--json")));
    thread.start();
    await(err, "Watching");
  }

  /** Returns the first document with this event. */
  JsonNode event(String name) throws InterruptedException {
    return Run.parse(await(out, "\"event\":\"" + name + "\""));
  }

  private String await(StringWriter stream, String part) throws InterruptedException {
    for (int i = 0; i < 1200 && thread.isAlive(); i++) {
      String text = stream.toString();
      Optional<String> line = text.lines().filter(one -> one.contains(part)).findFirst();
      if (line.isPresent() && text.endsWith("\n")) {
        return line.get();
      }
      Thread.sleep(50);
    }
    throw new AssertionError("no " + part + " in " + out + err);
  }

  @Override
  public void close() throws InterruptedException {
    thread.interrupt();
    thread.join();
  }
}
