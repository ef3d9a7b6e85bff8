package dev.meshcache.s3;

import dev.meshcache.internal.bytes.Slices;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsRequest;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/** Writes objects: whole, in parts or conditionally. The server checks each request's MD5. */
final class Uploads {
  /** S3 wants at least 5 MiB in all parts but the last, and at most 10,000 parts. */
  static final int PART_BYTES = 8 << 20;

  private static final int PARTS_AT_ONCE = 4;

  private final Bucket bucket;
  private final Address address;

  Uploads(Bucket bucket) {
    this.bucket = bucket;
    this.address = bucket.address;
  }

  void put(String name, ByteBuffer bytes, LongConsumer sent) {
    if (bytes.remaining() > 2 * PART_BYTES) {
      putInParts(name, bytes, sent);
    } else {
      bucket.call(name, client -> client.putObject(request(name, bytes).build(), body(bytes)));
      bucket.movedBytes.add(bytes.remaining());
      sent.accept(bytes.remaining());
    }
  }

  /** Writes if the object still has that entity tag, or is absent for null. Returns if it did. */
  boolean replace(String name, ByteBuffer bytes, @Nullable String etag) {
    PutObjectRequest.Builder request = request(name, bytes);
    PutObjectRequest conditional =
        (etag == null ? request.ifNoneMatch("*") : request.ifMatch(etag)).build();
    bucket.movedBytes.add(bytes.remaining());
    return bucket.call(
        name,
        client -> {
          try {
            client.putObject(conditional, body(bytes));
          } catch (AwsServiceException e) {
            // 409 is a race with another conditional write, and NoSuchKey one with a delete.
            if (e.statusCode() == 412
                || e.statusCode() == 409
                || ErrorTranslator.code(e).equals("NoSuchKey")) {
              return false;
            }
            if (e.statusCode() != 501) {
              throw e;
            }
            // The server has no conditional writes, so the caller's claim alone keeps others out.
            client.putObject(request(name, bytes).build(), body(bytes));
          }
          return true;
        });
  }

  private PutObjectRequest.Builder request(String name, ByteBuffer bytes) {
    return PutObjectRequest.builder()
        .bucket(address.bucket())
        .key(address.key(name))
        .contentMD5(md5(bytes))
        .overrideConfiguration(
            settings ->
                settings.apiCallAttemptTimeout(bucket.connection.allowance(bytes.remaining())));
  }

  private void putInParts(String name, ByteBuffer bytes, LongConsumer sent) {
    String key = address.key(name);
    String id =
        bucket
            .call(
                name,
                client ->
                    client.createMultipartUpload(
                        create -> create.bucket(address.bucket()).key(key)))
            .uploadId();
    CompletedPart[] parts = new CompletedPart[(bytes.remaining() - 1) / PART_BYTES + 1];
    try {
      Parallel.run(
          Math.min(PARTS_AT_ONCE, bucket.connection.threads),
          parts.length,
          i -> {
            int start = i * PART_BYTES;
            ByteBuffer part = bytes.slice(start, Math.min(PART_BYTES, bytes.remaining() - start));
            parts[i] = putPart(name, id, i + 1, part);
            sent.accept(part.remaining());
          });
      complete(name, id, parts, bytes.remaining());
    } catch (RuntimeException e) {
      Parallel.tidyUp(() -> abort(key, id));
      throw e;
    }
  }

  /** S3 answers 200 at once, sends spaces while it works, and only then says how it went. */
  private void complete(String name, String id, CompletedPart[] parts, long size) {
    CompleteMultipartUploadRequest request =
        CompleteMultipartUploadRequest.builder()
            .bucket(address.bucket())
            .key(address.key(name))
            .uploadId(id)
            .multipartUpload(upload -> upload.parts(parts))
            .overrideConfiguration(
                settings -> settings.apiCallAttemptTimeout(bucket.connection.completionAllowance()))
            .build();
    boolean done =
        bucket.call(
            name,
            client -> {
              try {
                // The SDK takes a reply that ends before its outcome for a success.
                return client.completeMultipartUpload(request).eTag() != null || has(name, size);
              } catch (AwsServiceException e) {
                // An attempt whose reply was lost may have completed it.
                if (ErrorTranslator.code(e).equals("NoSuchUpload") && has(name, size)) {
                  return true;
                }
                throw e;
              }
            });
    if (!done) {
      throw new SharingException(
          SharingException.Reason.SERVER,
          "the server did not complete the upload of " + address.url(name));
    }
  }

  /** Returns whether an object is there whole. Its name is the hash of its bytes. */
  private boolean has(String name, long size) {
    return bucket.call(
        name,
        client -> {
          try {
            Long found =
                client
                    .headObject(head -> head.bucket(address.bucket()).key(address.key(name)))
                    .contentLength();
            return found != null && found == size;
          } catch (AwsServiceException absent) {
            return false;
          }
        });
  }

  private CompletedPart putPart(String name, String id, int number, ByteBuffer part) {
    UploadPartRequest request =
        UploadPartRequest.builder()
            .bucket(address.bucket())
            .key(address.key(name))
            .uploadId(id)
            .partNumber(number)
            .contentMD5(md5(part))
            .overrideConfiguration(
                settings ->
                    settings.apiCallAttemptTimeout(bucket.connection.allowance(part.remaining())))
            .build();
    String etag = bucket.call(name, client -> client.uploadPart(request, body(part))).eTag();
    bucket.movedBytes.add(part.remaining());
    return CompletedPart.builder().partNumber(number).eTag(etag).build();
  }

  /**
   * Drops the parts that killed pushes left, which no listing of objects shows. One page a call.
   */
  void abortOlderThan(Duration age) {
    String prefix = address.key(ObjectId.FOLDER);
    ListMultipartUploadsRequest request =
        ListMultipartUploadsRequest.builder().bucket(address.bucket()).prefix(prefix).build();
    ListMultipartUploadsResponse page =
        bucket.call(ObjectId.FOLDER, client -> client.listMultipartUploads(request));
    Optional<String> date = page.sdkHttpResponse().firstMatchingHeader("Date");
    for (MultipartUpload upload : page.uploads()) {
      if (upload.key().startsWith(prefix)
          && ObjectId.isHash(upload.key().substring(prefix.length()))
          && upload.initiated() != null
          && Bucket.age(upload.initiated(), date).compareTo(age) >= 0) {
        abort(upload.key(), upload.uploadId());
      }
    }
  }

  private void abort(String key, String id) {
    bucket.call(
        ObjectId.FOLDER,
        client ->
            client.abortMultipartUpload(
                abort -> abort.bucket(address.bucket()).key(key).uploadId(id)));
  }

  private static String md5(ByteBuffer bytes) {
    MessageDigest md5 = ObjectId.digest("MD5");
    Slices.update(md5, bytes);
    return Base64.getEncoder().encodeToString(md5.digest());
  }

  /** The SDK's own body for a buffer would copy it to the heap. */
  private static RequestBody body(ByteBuffer bytes) {
    return RequestBody.fromContentProvider(
        () -> new BufferStream(bytes.duplicate()), bytes.remaining(), "application/octet-stream");
  }

  private static final class BufferStream extends InputStream {
    private final ByteBuffer bytes;

    BufferStream(ByteBuffer bytes) {
      this.bytes = bytes;
    }

    @Override
    public int read() {
      return bytes.hasRemaining() ? Byte.toUnsignedInt(bytes.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      int count = Math.min(length, bytes.remaining());
      bytes.get(into, offset, count);
      return count == 0 && length > 0 ? -1 : count;
    }
  }
}
