package dev.meshcache.loader.internal.report;

import static java.util.Objects.requireNonNull;

import dev.meshcache.loader.internal.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;

/** The report as one HTML file: its style, its script, and its data as JSON. */
public final class ReportPage {
  private ReportPage() {}

  /** Takes the data in the shape that {@code report.js} reads. */
  public static String render(JsonObject data) throws IOException {
    StringWriter json = new StringWriter();
    data.write(json);
    // Without "<" no name can end the element. The data goes in last, so none is taken for a slot.
    return resource("report.html")
        .replace("{{style}}", resource("report.css"))
        .replace("{{script}}", resource("report.js"))
        .replace("{{data}}", json.toString().replace("<", "\\u003c"));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
