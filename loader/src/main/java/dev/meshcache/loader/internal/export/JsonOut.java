package dev.meshcache.loader.internal.export;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.meshcache.Metadata;
import dev.meshcache.Model;
import dev.meshcache.loader.internal.json.JacksonFeatures;
import dev.meshcache.loader.internal.json.JsonMembers;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes glTF's JSON, in which defaults and empty arrays are left out. */
final class JsonOut implements Closeable {
  /** Writes the fields of an object. */
  interface Fields<T> {
    void write(T item) throws IOException;
  }

  private static final JsonFactory FACTORY =
      JacksonFeatures.shortestFloats().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private final JsonGenerator out;
  private final Set<String> changes;
  private final Set<String> written = new LinkedHashSet<>();
  private final Set<String> required = new LinkedHashSet<>();
  private final Set<String> dropped = new HashSet<>();

  /** Opens the document's object, which {@link #close} ends. */
  JsonOut(OutputStream stream, Set<String> changes) throws IOException {
    this.out = FACTORY.createGenerator(stream);
    this.changes = changes;
    out.writeStartObject();
  }

  /** Tells the caller of something that the file does not hold as the model does. */
  void changed(String what) {
    changes.add(what);
  }

  <T> void object(String field, T item, Fields<T> fields) throws IOException {
    out.writeObjectFieldStart(field);
    fields.write(item);
    out.writeEndObject();
  }

  <T> void objects(String field, List<T> items, Fields<T> fields) throws IOException {
    array(
        field,
        items,
        item -> {
          out.writeStartObject();
          fields.write(item);
          out.writeEndObject();
        });
  }

  void integers(String field, List<Integer> values) throws IOException {
    array(field, values, value -> out.writeNumber(value.intValue()));
  }

  void numbers(String field, List<Float> values) throws IOException {
    array(field, values, value -> out.writeNumber(finite(value)));
  }

  /** Writes floats or integers with all the digits that a reader of doubles needs to match them. */
  void exact(String field, double[] values) throws IOException {
    out.writeArrayFieldStart(field);
    for (double value : values) {
      if (value == Math.rint(value) && Math.abs(value) < 0x1p32) {
        out.writeNumber((long) value);
      } else {
        out.writeNumber(Double.isFinite(value) ? value : finite((float) value));
      }
    }
    out.writeEndArray();
  }

  void integer(String field, long value) throws IOException {
    out.writeNumberField(field, value);
  }

  void integer(String field, int value, int implied) throws IOException {
    if (value != implied) {
      integer(field, value);
    }
  }

  void number(String field, float value) throws IOException {
    out.writeNumberField(field, finite(value));
  }

  void number(String field, float value, float implied) throws IOException {
    if (value != implied) {
      number(field, value);
    }
  }

  void flag(String field, boolean value) throws IOException {
    if (value) {
      out.writeBooleanField(field, true);
    }
  }

  void text(String field, String value) throws IOException {
    if (!value.isEmpty()) {
      out.writeStringField(field, value);
    }
  }

  void raw(String field, String json) throws IOException {
    out.writeFieldName(field);
    out.writeRawValue(json);
  }

  void metadata(Metadata metadata) throws IOException {
    metadata(metadata, extensions(metadata));
  }

  /** Writes the name and extras, and these extensions in place of the metadata's. */
  void metadata(Metadata metadata, Map<String, String> extensions) throws IOException {
    text("name", metadata.name());
    if (!extensions.isEmpty()) {
      out.writeObjectFieldStart("extensions");
      for (Map.Entry<String, String> extension : extensions.entrySet()) {
        written.add(extension.getKey());
        raw(extension.getKey(), extension.getValue());
      }
      out.writeEndObject();
    }
    String extras = metadata.extras();
    if (extras != null && KeptJson.isValid(extras)) {
      raw("extras", extras);
    } else if (extras != null) {
      changed("extras that are not valid JSON are left out");
    }
  }

  /** Returns the extensions that are still true in the new file: name to JSON, free to change. */
  Map<String, String> extensions(Metadata metadata) {
    String text = metadata.extensions();
    Map<String, String> extensions = text == null ? new LinkedHashMap<>() : JsonMembers.read(text);
    if (extensions == null) {
      changed("extensions that are not a valid JSON object are left out");
      return new LinkedHashMap<>();
    }
    for (String name : List.copyOf(extensions.keySet())) {
      if (KeptJson.refersToSourceData(name, requireNonNull(extensions.get(name)))) {
        extensions.remove(name);
        drop(name);
        changed(
            "extension "
                + name
                + " is left out: it refers to binary data that a model does not keep");
      }
    }
    return extensions;
  }

  /** Notes that a use of this extension is left out. It is not declared unless another remains. */
  void drop(String extension) {
    dropped.add(extension);
  }

  /** Notes that the file cannot be shown without this extension. */
  void require(String extension) {
    required.add(extension);
  }

  /** Writes the lists of extensions, once all else has been written. */
  void declareExtensions(Model model) throws IOException {
    dropped.removeAll(written);
    required.addAll(model.extensionsRequired());
    required.removeAll(dropped);
    Set<String> used = new LinkedHashSet<>(model.extensionsUsed());
    used.removeAll(dropped);
    used.addAll(written);
    used.addAll(required);
    array("extensionsUsed", List.copyOf(used), out::writeString);
    array("extensionsRequired", List.copyOf(required), out::writeString);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  private <T> void array(String field, List<T> items, Fields<T> element) throws IOException {
    if (!items.isEmpty()) {
      out.writeArrayFieldStart(field);
      for (T item : items) {
        element.write(item);
      }
      out.writeEndArray();
    }
  }

  private float finite(float value) {
    if (Float.isFinite(value)) {
      return value;
    }
    changed("numbers that are not finite are written as 0 in the JSON");
    return 0;
  }
}
