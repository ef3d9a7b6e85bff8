package dev.meshcache.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.meshcache.testing.Corpus;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the public Java API with api.txt, whose lines may be added to and never changed. */
class ApiListingTest {
  private static final Set<String> ACTUAL = listing();

  @Test
  void nothingListedDisappearsOrChanges() throws IOException {
    Set<String> lost = new TreeSet<>(listed());
    lost.removeAll(ACTUAL);
    assertThat(lost).as("programs rely on these").isEmpty();
  }

  @Test
  void nothingBecomesPublicUnlisted() throws IOException {
    Files.write(Path.of("target/api.txt"), ACTUAL);
    Set<String> added = new TreeSet<>(ACTUAL);
    listed().forEach(added::remove);
    assertThat(added)
        .as("to support these for ever, copy docs/target/api.txt to docs/api.txt")
        .isEmpty();
  }

  @Test
  void noLibraryOrInternalTypeShows() {
    assertThat(ACTUAL)
        .hasSizeGreaterThan(200)
        .noneMatch(
            line ->
                line.matches(
                    ".*(net\\.openhft|org\\.agrona|com\\.fasterxml|org\\.lwjgl|benmanes|org\\.joml|\\.internal\\.).*"));
  }

  private static List<String> listed() throws IOException {
    return Files.readAllLines(Corpus.home().resolve("docs/api.txt"));
  }

  private static Set<String> listing() {
    Set<String> lines = new TreeSet<>();
    for (JavaClass imported : Product.CLASSES) {
      if (!imported.getPackageName().matches(".*\\.(internal|cli)(\\..*)?")
          && isVisible(imported.reflect())) {
        list(imported.reflect(), lines);
      }
    }
    return lines;
  }

  private static boolean isVisible(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }

  private static void list(Class<?> type, Set<String> lines) {
    String owner = type.getName() + ": ";
    String kind =
        type.isInterface()
            ? "interface"
            : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
    lines.add(owner + kind);
    if (type.isRecord()) {
      // A record pattern names every component, so none may be added.
      lines.add(owner + "components " + type.getRecordComponents().length);
    }
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .map(ApiListingTest::name)
        .filter(name -> !name.matches("Object|Record|Enum<.*"))
        .forEach(name -> lines.add(owner + "is a " + name));
    Stream.of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .<Member>flatMap(Stream::of)
        .filter(
            member ->
                (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                    && !member.isSynthetic())
        .filter(member -> !member.getName().matches("equals|hashCode|toString|values|valueOf"))
        .forEach(
            member ->
                lines.add(
                    owner
                        + signature(member)
                        + (Modifier.isStatic(member.getModifiers()) ? " static" : "")
                        + (Modifier.isAbstract(member.getModifiers()) ? " abstract" : "")));
  }

  private static String signature(Member member) {
    if (member instanceof Field field) {
      return field.getName() + " " + name(field.getGenericType());
    }
    if (member instanceof Method method) {
      String thrown =
          method.getExceptionTypes().length == 0
              ? ""
              : " throws " + names(method.getGenericExceptionTypes());
      return method.getName()
          + names(method.getGenericParameterTypes())
          + " "
          + name(method.getGenericReturnType())
          + thrown;
    }
    return "new" + names(((Constructor<?>) member).getGenericParameterTypes());
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(ApiListingTest::name).collect(Collectors.joining(", ", "(", ")"));
  }

  private static String name(Type type) {
    return type.getTypeName()
        .replaceAll("\\bjava\\.([a-z]+\\.)+|\\bdev\\.meshcache\\.(?=[A-Z])", "");
  }
}
