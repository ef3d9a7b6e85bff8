package dev.meshcache.docs;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import org.junit.jupiter.api.Test;

/** Holds the one-way flow that the architecture page describes. */
class StructureTest {
  private static final String[] ENGINE = {
    "dev.meshcache", "dev.meshcache.internal..", "dev.meshcache.instancing.."
  };

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(Product.CLASSES);
  }

  @Test
  void theEngineKnowsNoFileFormat() {
    noClasses()
        .that()
        .resideInAnyPackage(ENGINE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.meshcache.loader..", "com.fasterxml..", "org.lwjgl.assimp..")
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
        .haveNameNotMatching(".*\\.store\\.write\\.ChronicleSegment(File|Factory)(\\$.*)?")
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
        .resideInAnyPackage("..store.write", "..store.evict")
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
