package dev.meshcache.s3;

import dev.meshcache.s3.SharingException.Reason;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Set;
import javax.net.ssl.SSLException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;

/**
 * Turns the SDK's exceptions into one line each. Their messages are neither quoted nor chained,
 * because servers and HTTP clients echo keys, tokens and signatures in them.
 */
record ErrorTranslator(Address address, String server) {
  private static final Set<String> BAD_CREDENTIALS =
      Set.of(
          "InvalidAccessKeyId",
          "SignatureDoesNotMatch",
          "ExpiredToken",
          "InvalidToken",
          "TokenRefreshRequired");
  private static final Set<String> WRONG_REGION =
      Set.of(
          "AuthorizationHeaderMalformed",
          "PermanentRedirect",
          "IllegalLocationConstraintException");

  static String code(AwsServiceException e) {
    String code = e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
    return code != null && code.matches("[A-Z][a-z][A-Za-z]{1,48}")
        ? code
        : "HTTP " + e.statusCode();
  }

  SharingException explain(Exception failure, String name) {
    if (failure instanceof AbortedException || Thread.currentThread().isInterrupted()) {
      return SharingException.interrupted();
    }
    if (failure instanceof AwsServiceException refusal) {
      return refused(refusal, name);
    }
    String problem = null;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SharingException ours) {
        return ours;
      } else if (cause instanceof UnknownHostException) {
        problem = "its host name is unknown";
      } else if (cause instanceof ConnectException) {
        problem = "the connection was refused";
      } else if (cause instanceof SocketTimeoutException
          || cause instanceof ApiCallAttemptTimeoutException) {
        problem = "it did not answer in time";
      } else if (cause instanceof SSLException) {
        problem = "TLS failed; check its certificate, and that it speaks HTTPS";
      } else if (cause instanceof IOException && problem == null) {
        problem = "the connection broke during " + address.url(name);
      }
    }
    return problem != null
        ? new SharingException(Reason.UNREACHABLE, "cannot reach " + server + ": " + problem)
        : new SharingException(
            Reason.SERVER,
            "the request for "
                + address.url(name)
                + " to "
                + server
                + " failed ("
                + failure.getClass().getSimpleName()
                + "): check the credentials, and that the server speaks S3");
  }

  private SharingException refused(AwsServiceException refusal, String name) {
    String code = code(refusal);
    String detail = " (" + code + ")";
    if (code.equals("NoSuchBucket")) {
      return new SharingException(
          Reason.NO_BUCKET, "the bucket " + address.bucket() + " does not exist at " + server);
    }
    if (BAD_CREDENTIALS.contains(code)) {
      return new SharingException(Reason.CREDENTIALS, server + " refused the credentials" + detail);
    }
    if (code.equals("RequestTimeTooSkewed")) {
      return new SharingException(
          Reason.CREDENTIALS, "this machine's clock is too far from that of " + server + detail);
    }
    if (WRONG_REGION.contains(code)) {
      return new SharingException(
          Reason.SERVER, "the bucket " + address.bucket() + " is in another region" + detail);
    }
    if (refusal.statusCode() == 401 || refusal.statusCode() == 403) {
      return new SharingException(
          Reason.CREDENTIALS,
          "the credentials are wrong or give no access to " + address.url(name) + detail);
    }
    return new SharingException(Reason.SERVER, server + " failed on " + address.url(name) + detail);
  }
}
