package dev.meshcache.cli.internal.output;

import java.io.FileDescriptor;
import java.io.PrintWriter;
import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Prints meshcache's own warnings as one line each, and drops all other logging. */
public final class WarningLoggers extends System.LoggerFinder {
  @Override
  public System.Logger getLogger(String name, Module module) {
    return new Line(name);
  }

  private static final class Line implements System.Logger {
    private final String name;

    Line(String name) {
      this.name = name;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isLoggable(Level level) {
      return name.startsWith("dev.meshcache") && level.getSeverity() >= Level.WARNING.getSeverity();
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable cause) {
      if (isLoggable(level)) {
        PrintWriter err = StandardStreams.writer(FileDescriptor.err);
        err.println(Text.printable("warning: " + message + (cause == null ? "" : ": " + cause)));
        err.flush();
      }
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
      boolean plain = values == null || values.length == 0;
      log(level, bundle, plain ? format : MessageFormat.format(format, values), (Throwable) null);
    }
  }
}
