package dev.meshcache.docs;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaMethodCall;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the one-way flow that the architecture page describes. */
@Tag("slow")
class StructureTest {
  private static final String[] ENGINE = {
    "dev.meshcache",
    "dev.meshcache.internal..",
    "dev.meshcache.instancing..",
    "dev.meshcache.query.."
  };

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(Product.CLASSES);
  }

  /**
   * A class that is found by name could close a cycle unseen. Only the two class loaders that keep
   * libraries apart, and their callers, may look for one, and {@code Main} for one of the JDK's.
   */
  @Test
  void noDependencyHidesBehindReflection() {
    noClasses()
        .that()
        .haveNameNotMatching(
            ".*\\.(PrivateClassLoader|PluginClassLoader|LibraryLoader|ChronicleRuntime|FolderEvents|WebpDecoder"
                + "|cli\\.Main|Cleaners\\$\\w+|ForeignArena)")
        .should()
        .callMethodWhere(describe("finds a class by name", StructureTest::findsAClassByName))
        .check(Product.CLASSES);
    // A plugin's classes are the user's, and none of ours.
    noClasses()
        .that()
        .doNotHaveFullyQualifiedName("dev.meshcache.cli.internal.flag.Plugin")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.util\\.ServiceLoader")
        .check(Product.CLASSES);
  }

  /** The one edge that the compiler does not see leads from the natives to their own bindings. */
  @Test
  void whatIsLoadedByNameLeadsNowhereElse() {
    noClasses()
        .that()
        .resideInAPackage("..internal.natives..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.meshcache..").and(not(resideInAPackage("..internal.natives.."))))
        .check(Product.CLASSES);
    // Chronicle's and WebP's are also named in source, for the class path.
    assertThat(dependenciesOf("internal.store.segment.ChronicleRuntime"))
        .contains("ChronicleSegmentFactory");
    assertThat(dependenciesOf("loader.internal.texture.decode.WebpDecoder"))
        .contains("TwelveMonkeysLibrary");
  }

  private static Stream<String> dependenciesOf(String name) {
    return Product.CLASSES.get("dev.meshcache." + name).getDirectDependenciesFromSelf().stream()
        .map(dependency -> dependency.getTargetClass().getSimpleName());
  }

  private static boolean findsAClassByName(JavaMethodCall call) {
    return call.getTarget().getRawReturnType().isEquivalentTo(Class.class)
        && call.getName().matches("forName|loadClass|findClass");
  }

  @Test
  void onlyTheBindingsNameLwjgl() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..internal.natives.lwjgl..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.lwjgl..", "..internal.natives.lwjgl..")
        .check(Product.CLASSES);
  }

  @Test
  void theEngineKnowsNoFileFormat() {
    noClasses()
        .that()
        .resideInAnyPackage(ENGINE)
        .and()
        .resideOutsideOfPackage("..natives..assimp")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.meshcache.loader..", "com.fasterxml..", "org.lwjgl.assimp..", "..natives.assimp..")
        .check(Product.CLASSES);
  }

  /** The optimiser asks IndexCodec which corner of a triangle compresses best. */
  @Test
  void onlyTheEngineKnowsTheStoresBytes() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ENGINE)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "dev\\.meshcache\\.internal\\.(codec\\.(?!IndexCodec)|store\\.(?!layout\\.Entry$)|format\\.(?!RecordInfo$)|bridge\\.).*")
        .check(Product.CLASSES);
  }

  @Test
  void chronicleStaysBehindTheSegmentWriter() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.store\\.segment\\.ChronicleSegment(File|Factory)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.openhft..")
        .check(Product.CLASSES);
  }

  @Test
  void theReadPathDoesNotReachTheWritePath() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..store.layout", "..store.catalog", "..store.read", "..internal.format")
        .or()
        .haveSimpleName("Bundle")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..store.write", "..store.segment", "..store.evict")
        .check(Product.CLASSES);
  }

  @Test
  void librariesLogThroughSystemLoggerOnly() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.meshcache.cli..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("org\\.slf4j\\.LoggerFactory|java\\.util\\.logging\\..*")
        .check(Product.CLASSES);
  }
}
