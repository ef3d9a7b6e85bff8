package dev.meshcache.s3;

import dev.meshcache.s3.SharingException.Reason;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** The SDK's client and the settings that go with it. */
final class Connection {
  static final int ATTEMPTS = 4;

  /** A request may take one more time-out for each this many bytes: 25 KiB/s by default. */
  private static final long BYTES_PER_TIMEOUT = 512 << 10;

  /** S3 may take minutes to join the parts of an upload: a quarter of an hour by default. */
  private static final int TIMEOUTS_TO_COMPLETE = 45;

  final Address address;
  final int threads;
  final ErrorTranslator errors;

  private final Duration timeout;
  private final AwsCredentialsProvider provider;
  private final S3Client client;
  private volatile boolean closed;

  Connection(
      Address address,
      @Nullable URI endpoint,
      @Nullable String region,
      @Nullable AwsCredentials credentials,
      int threads,
      Duration timeout) {
    this.address = address;
    this.threads = threads;
    this.timeout = timeout;
    errors =
        new ErrorTranslator(address, endpoint == null ? "the S3 endpoint" : endpoint.toString());
    provider =
        credentials == null
            ? DefaultCredentialsProvider.builder().build()
            : StaticCredentialsProvider.create(credentials);
    try {
      client = build(endpoint, region == null ? configuredRegion() : Region.of(region));
    } catch (RuntimeException e) {
      // The SDK's message may quote a line of the credentials file.
      throw new SharingException(
          Reason.CREDENTIALS,
          "the AWS settings cannot be read ("
              + e.getClass().getSimpleName()
              + "): check the AWS_ variables and the profile files");
    }
  }

  private S3Client build(@Nullable URI endpoint, Region region) {
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .connectionTimeout(timeout.dividedBy(4).plusMillis(1))
                    .socketTimeout(timeout))
            .region(region)
            // The mode "auto", which a profile may ask for, would query the metadata service.
            .defaultsMode(DefaultsMode.STANDARD)
            .credentialsProvider(this::credentials)
            // Many compatible servers refuse the SDK's trailing checksums; all know Content-MD5.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .serviceConfiguration(
                s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
            .overrideConfiguration(
                settings ->
                    settings
                        .apiCallAttemptTimeout(allowance(0))
                        .retryStrategy(
                            AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .build()));
    return endpoint == null
        ? builder.crossRegionAccessEnabled(true).build()
        : builder.endpointOverride(endpoint).forcePathStyle(true).build();
  }

  /** The SDK's own chain would end at the metadata service. S3 redirects from a wrong region. */
  private static Region configuredRegion() {
    try {
      return new AwsRegionProviderChain(
              new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
          .getRegion();
    } catch (SdkClientException none) {
      return Region.US_EAST_1;
    }
  }

  private AwsCredentials credentials() {
    try {
      return provider.resolveCredentials();
    } catch (RuntimeException e) {
      throw new SharingException(
          Reason.CREDENTIALS,
          "no usable AWS credentials were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or log in again");
    }
  }

  /** Returns how long one attempt may take in all, which bounds a server that only trickles. */
  Duration allowance(long bytes) {
    return timeout.multipliedBy(2 + bytes / BYTES_PER_TIMEOUT);
  }

  /** Returns how long one attempt to complete an upload in parts may take. */
  Duration completionAllowance() {
    return timeout.multipliedBy(TIMEOUTS_TO_COMPLETE);
  }

  S3Client client() {
    if (closed) {
      throw new IllegalStateException("the remote " + address.url("") + " is closed");
    }
    return client;
  }

  void close() {
    closed = true;
    client.close();
    if (provider instanceof SdkAutoCloseable closeable) {
      closeable.close();
    }
  }
}
