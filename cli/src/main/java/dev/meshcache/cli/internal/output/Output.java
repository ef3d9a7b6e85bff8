package dev.meshcache.cli.internal.output;

import dev.meshcache.loader.internal.json.JsonObject;
import java.io.PrintWriter;
import java.util.function.BooleanSupplier;

/**
 * Where a command prints. With {@code --json} only documents reach standard output, and without it
 * only lines do. All text is escaped for the terminal here. Thread-safe.
 */
public final class Output {
  private final PrintWriter out;
  private final PrintWriter err;
  private final ProgressBar bar;
  private boolean json;

  public Output(PrintWriter out, PrintWriter err, BooleanSupplier terminal) {
    this.out = out;
    this.err = err;
    bar = new ProgressBar(out, terminal);
  }

  public PrintWriter out() {
    return out;
  }

  public PrintWriter err() {
    return err;
  }

  public synchronized void json(boolean json) {
    this.json = json;
  }

  public synchronized void document(JsonObject document) {
    if (json) {
      document.write(out);
      out.println();
    }
  }

  public synchronized void line(String text) {
    if (!json) {
      bar.erase();
      out.println(Text.printable(text));
    }
  }

  public synchronized void progress(int done, int total) {
    if (!json) {
      bar.show(done, total);
    }
  }

  /** Prints to standard error, also with {@code --json}. */
  public synchronized void note(String text) {
    bar.erase();
    out.flush();
    err.println(Text.printable(text));
    err.flush();
  }

  public void warning(String text) {
    note("warning: " + text);
  }

  /** Tells of one model's failure, which the command's document also lists. */
  public synchronized void failure(String text) {
    if (!json) {
      note("error: " + text);
    }
  }

  /** Tells why the command as a whole failed. */
  public void error(String message) {
    error(message, new JsonObject());
  }

  public void error(String message, JsonObject details) {
    note("error: " + message);
    document(details.put("error", message));
  }

  /** Returns whether everything was written. */
  public synchronized boolean flush() {
    bar.erase();
    err.flush();
    return !out.checkError();
  }
}
