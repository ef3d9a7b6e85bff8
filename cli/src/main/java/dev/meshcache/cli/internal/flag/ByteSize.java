package dev.meshcache.cli.internal.flag;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads sizes such as {@code 2GiB}, {@code 1.5G}, {@code 200MB} and {@code unlimited}. */
public final class ByteSize implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    String size = text.strip().toLowerCase(Locale.ROOT);
    if (size.equals("unlimited")) {
      return Long.MAX_VALUE;
    }
    Matcher parts = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:b?|([kmgt])(i?b?))").matcher(size);
    if (parts.matches()) {
      int power = parts.group(2) == null ? 0 : "kmgt".indexOf(parts.group(2)) + 1;
      BigDecimal unit = BigDecimal.valueOf("b".equals(parts.group(3)) ? 1000 : 1024).pow(power);
      BigInteger bytes = new BigDecimal(parts.group(1)).multiply(unit).toBigInteger();
      if (bytes.signum() > 0 && bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new TypeConversionException(
        "'" + text + "' is not a size such as 500MB, 2GiB or unlimited");
  }
}
