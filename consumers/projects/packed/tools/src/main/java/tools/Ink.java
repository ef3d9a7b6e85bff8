package tools;

final class Ink {
  private Ink() {}

  static String text() {
    return "first";
  }
}
