package dev.meshcache.s3;

import dev.meshcache.ModelStore;
import dev.meshcache.StoreException;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/**
 * A prefix in an S3-compatible bucket that holds sets of models under tags.
 *
 * <p>Any number of threads and machines may push, pull and prune at once. Each call blocks until it
 * is done, and ends early if its thread is interrupted. A call that failed or was killed can be
 * repeated, and moves only what is still lacking. A tag is 1 to 128 ASCII letters, digits, dots,
 * dashes and underscores, and starts with a letter or digit; any other is an {@link
 * IllegalArgumentException}.
 */
public final class S3Remote implements AutoCloseable {
  /** The tag that the command line uses unless it is given another. */
  public static final String DEFAULT_TAG = "latest";

  private final Connection connection;

  private S3Remote(Connection connection) {
    this.connection = connection;
  }

  /**
   * Opens {@code s3://bucket/prefix} with the AWS SDK's usual credentials. Sends no request.
   *
   * @throws IllegalArgumentException if the location is not of that form
   */
  public static S3Remote open(String location) {
    return builder(location).open();
  }

  /**
   * Returns a builder for {@code s3://bucket/prefix} with other settings.
   *
   * @throws IllegalArgumentException if the location is not of that form
   */
  public static Builder builder(String location) {
    return new Builder(Address.parse(location));
  }

  /** Pushes as {@link #push(ModelStore, String, TransferProgress)} does, without progress. */
  public Transfer push(ModelStore store, String tag) {
    return push(store, tag, (done, total) -> {});
  }

  /**
   * Makes the tag name exactly the models of a store or pack, and returns what moved. Hashes the
   * whole store and uploads what the bucket lacks. The tag changes last, in one step.
   *
   * @throws SharingException if it fails, if the store is empty, or if another push changed the tag
   *     meanwhile
   * @throws StoreException if a model in the store is damaged
   */
  public Transfer push(ModelStore store, String tag, TransferProgress progress) {
    return new Pusher(new Bucket(connection), store, Tag.checkName(tag), progress).run();
  }

  /** Pulls as {@link #pull(ModelStore, String, TransferProgress)} does, without progress. */
  public Transfer pull(ModelStore store, String tag) {
    return pull(store, tag, (done, total) -> {});
  }

  /**
   * Puts the tag's models into a store, and returns what moved. Reads the whole store, and
   * downloads and checks what it lacks. An entry that differs from the tag's is replaced; equal
   * ones and other keys are not touched. After a failure the store is valid and keeps what arrived.
   *
   * @throws SharingException if it fails, or if the models do not fit the store's budget
   * @throws StoreException if the store cannot be written
   */
  public Transfer pull(ModelStore store, String tag, TransferProgress progress) {
    return new Puller(new Bucket(connection), store, Tag.checkName(tag), progress).run();
  }

  /**
   * Removes the objects that no tag and no running push needs, and that were uploaded at least
   * {@code grace} ago by the server's clock, and returns what it removed. Reads every tag's
   * manifest.
   *
   * @throws SharingException if it fails; if a tag cannot be read, nothing is removed
   * @throws IllegalArgumentException if the grace period is negative
   */
  public Pruned prune(Duration grace) {
    if (grace.isNegative()) {
      throw new IllegalArgumentException("the grace period must not be negative");
    }
    return new BucketPruner(new Bucket(connection), grace).run();
  }

  /** Releases the client. Later transfers throw {@link IllegalStateException}. */
  @Override
  public void close() {
    connection.close();
  }

  /** The settings of a remote. For one thread at a time. */
  public static final class Builder {
    private static final int MAX_THREADS = 256;

    private final Address address;
    private @Nullable URI endpoint;
    private @Nullable String region;
    private @Nullable AwsCredentials credentials;
    private int threads = 16;
    private Duration timeout = Duration.ofSeconds(20);

    private Builder(Address address) {
      this.address = address;
    }

    /**
     * Sets the server, for storage other than Amazon's. The bucket then goes in the request's path.
     *
     * @throws IllegalArgumentException unless it is an HTTP or HTTPS address with no user or query
     */
    public Builder endpoint(URI url) {
      boolean web =
          "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
      if (!web
          || url.getHost() == null
          || url.getRawUserInfo() != null
          || url.getRawQuery() != null) {
        // Not quoted, since it may hold a password.
        throw new IllegalArgumentException(
            "the endpoint must be http://host[:port] or https://host[:port], with no user or query");
      }
      endpoint = url;
      return this;
    }

    /**
     * Sets the region. The default is that of {@code AWS_REGION} or the AWS profile, or else {@code
     * us-east-1}. The instance metadata service is never asked for one.
     *
     * @throws IllegalArgumentException unless it is made of letters, digits and dashes
     */
    public Builder region(String name) {
      if (!name.matches("[A-Za-z0-9-]+")) {
        throw new IllegalArgumentException("a region is made of letters, digits and dashes");
      }
      region = name;
      return this;
    }

    /** Sets an access key, in place of the AWS SDK's usual search for credentials. */
    public Builder credentials(String accessKeyId, String secretAccessKey) {
      credentials = AwsBasicCredentials.create(accessKeyId, secretAccessKey);
      return this;
    }

    /** Sets a temporary access key, in place of the AWS SDK's usual search for credentials. */
    public Builder credentials(String accessKeyId, String secretAccessKey, String sessionToken) {
      credentials = AwsSessionCredentials.create(accessKeyId, secretAccessKey, sessionToken);
      return this;
    }

    /**
     * Sets how many objects move at once. The default is 16.
     *
     * @throws IllegalArgumentException unless it is from 1 to 256
     */
    public Builder threads(int count) {
      if (count < 1 || count > MAX_THREADS) {
        throw new IllegalArgumentException(
            "threads must be from 1 to " + MAX_THREADS + ", not " + count);
      }
      threads = count;
      return this;
    }

    /**
     * Sets how long the server may stay silent before a request is given up. The default is 20
     * seconds. A request is tried four times.
     *
     * @throws IllegalArgumentException unless it is from a millisecond to an hour
     */
    public Builder timeout(Duration silence) {
      if (silence.compareTo(Duration.ofMillis(1)) < 0
          || silence.compareTo(Duration.ofHours(1)) > 0) {
        throw new IllegalArgumentException("the time-out must be from a millisecond to an hour");
      }
      timeout = silence;
      return this;
    }

    /**
     * Returns the remote. Sends no request.
     *
     * @throws SharingException if the AWS settings of this machine cannot be read
     */
    public S3Remote open() {
      return new S3Remote(new Connection(address, endpoint, region, credentials, threads, timeout));
    }
  }
}
