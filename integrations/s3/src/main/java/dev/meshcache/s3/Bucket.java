package dev.meshcache.s3;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The requests of one push, pull or prune, with their counts. Names are relative to the prefix. */
final class Bucket {
  private static final int READ_BYTES = 64 << 10;

  /** An object in a listing. The name is relative to the listed folder. */
  record ListedObject(String name, long size, Duration age) {}

  /** Takes an object's bytes in order. */
  interface ChunkConsumer {
    void accept(byte[] bytes, int length);
  }

  /** An object's bytes, and the entity tag that a conditional write must name. */
  record Fetched(ByteBuffer bytes, String etag) {}

  final Connection connection;
  final Address address;
  final LongAdder requests = new LongAdder();
  final LongAdder movedBytes = new LongAdder();

  Bucket(Connection connection) {
    this.connection = connection;
    this.address = connection.address;
  }

  <R> R call(String name, Function<S3Client, R> request) {
    S3Client client = connection.client();
    requests.increment();
    try {
      return request.apply(client);
    } catch (RuntimeException e) {
      throw connection.errors.explain(e, name);
    }
  }

  /** Returns a small object, or null if there is none. */
  @Nullable Fetched get(String name, int maxBytes) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String etag = read(name, maxBytes, (bytes, length) -> out.write(bytes, 0, length));
    return etag == null ? null : new Fetched(ByteBuffer.wrap(out.toByteArray()), etag);
  }

  /**
   * Streams an object and returns its entity tag, or null if there is none. A download that breaks
   * goes on from where it was.
   */
  @Nullable String read(String name, long maxBytes, ChunkConsumer consumer) {
    byte[] buffer = new byte[(int) Math.min(READ_BYTES, maxBytes + 1)];
    long done = 0;
    String etag = null;
    for (int attempt = 1; ; attempt++) {
      ResponseInputStream<GetObjectResponse> in = open(name, done);
      if (in == null) {
        return null;
      }
      boolean drained = false;
      try {
        GetObjectResponse response = in.response();
        String current = Objects.requireNonNullElse(response.eTag(), "");
        if (done > 0 && !current.equals(etag)) {
          throw new SharingException(
              SharingException.Reason.CONFLICT, address.url(name) + " changed while it was read");
        }
        etag = current;
        // A server may ignore the range and send everything again.
        long start = response.contentRange() == null ? 0 : done;
        long end = start + Objects.requireNonNullElse(response.contentLength(), 0L);
        requireAtMost(name, end, maxBytes);
        long deadline =
            System.nanoTime() + connection.allowance(Math.max(end - start, READ_BYTES)).toNanos();
        in.skipNBytes(done - start);
        for (int count; (count = next(in, buffer, deadline)) >= 0; ) {
          requireAtMost(name, done + count, maxBytes);
          consumer.accept(buffer, count);
          movedBytes.add(count);
          done += count;
        }
        if (done < end) {
          throw new IOException("the reply ended early");
        }
        drained = true;
        in.close();
        return etag;
      } catch (IOException e) {
        if (attempt == Connection.ATTEMPTS) {
          throw connection.errors.explain(e, name);
        }
      } finally {
        if (!drained) {
          in.abort();
        }
      }
    }
  }

  private void requireAtMost(String name, long bytes, long maxBytes) {
    if (bytes > maxBytes) {
      throw SharingException.damaged(address.url(name), "it is longer than " + maxBytes + " bytes");
    }
  }

  private static int next(InputStream in, byte[] buffer, long deadline) throws IOException {
    if (System.nanoTime() - deadline > 0) {
      throw new SocketTimeoutException();
    }
    try {
      return in.read(buffer);
    } catch (RuntimeException e) {
      // The SDK's streams report a reply that ends early, and an interrupt, unchecked.
      throw new IOException(e);
    }
  }

  private @Nullable ResponseInputStream<GetObjectResponse> open(String name, long from) {
    return call(
            name,
            client -> {
              try {
                return Optional.of(
                    client.getObject(
                        get ->
                            get.bucket(address.bucket())
                                .key(address.key(name))
                                .range(from == 0 ? null : "bytes=" + from + "-")));
              } catch (AwsServiceException e) {
                if (ErrorTranslator.code(e).equals("NoSuchKey")) {
                  return Optional.<ResponseInputStream<GetObjectResponse>>empty();
                }
                throw e;
              }
            })
        .orElse(null);
  }

  /** Returns the objects directly in a folder, with their ages by the server's clock. */
  List<ListedObject> list(String folder) {
    String prefix = address.key(folder);
    List<ListedObject> items = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    String token = null;
    do {
      ListObjectsV2Request request =
          ListObjectsV2Request.builder()
              .bucket(address.bucket())
              .prefix(prefix)
              .continuationToken(token)
              .build();
      ListObjectsV2Response page = call(folder, client -> client.listObjectsV2(request));
      Optional<String> date = page.sdkHttpResponse().firstMatchingHeader("Date");
      for (S3Object object : page.contents()) {
        String key = object.key();
        if (key.startsWith(prefix) && key.indexOf('/', prefix.length()) < 0) {
          items.add(
              new ListedObject(
                  key.substring(prefix.length()), object.size(), age(object.lastModified(), date)));
        }
      }
      boolean more = Boolean.TRUE.equals(page.isTruncated());
      token = more ? page.nextContinuationToken() : null;
      if (more && (token == null || !tokens.add(token))) {
        throw new SharingException(
            SharingException.Reason.SERVER,
            "the server's listing of " + address.url(folder) + " does not advance");
      }
    } while (token != null);
    return items;
  }

  /** Whole seconds, which is all that a reply's {@code Date} has. */
  static Duration age(Instant written, Optional<String> date) {
    Instant now;
    try {
      now = ZonedDateTime.parse(date.orElse(""), DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
    } catch (DateTimeParseException absent) {
      now = Instant.now();
    }
    return Duration.ofSeconds(Math.max(0, now.getEpochSecond() - written.getEpochSecond()));
  }

  void delete(String name) {
    call(
        name,
        client ->
            client.deleteObject(delete -> delete.bucket(address.bucket()).key(address.key(name))));
  }
}
