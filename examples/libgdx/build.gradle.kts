// gradle run    plays from the sources in assets/, and reloads one that is saved
// gradle jar    makes build/libs/garden.jar, which needs only Java
plugins {
    application
    id("dev.meshcache") version "1.0.0"
}

repositories { mavenLocal(); mavenCentral() }

// The class path of a run from the sources, which also has the importers.
val development = configurations.create("development") {
    extendsFrom(configurations.runtimeClasspath.get())
}

dependencies {
    implementation("com.badlogicgames.gdx:gdx-backend-lwjgl3:1.14.0")
    implementation("com.badlogicgames.gdx:gdx-platform:1.14.0:natives-desktop")
    implementation("dev.meshcache:meshcache-gdx:1.0.0")
    implementation("dev.meshcache:meshcache-loader:1.0.0") { isTransitive = false }
    development("dev.meshcache:meshcache-loader:1.0.0")
}

application { mainClass = "garden.Garden" }

// The options that Garden imports with.
tasks.packModels { textures = "rgba8" }

tasks.named<JavaExec>("run") {
    classpath = sourceSets.main.get().output + development
    systemProperty("garden.sources", "assets")
}

tasks.jar {
    manifest.attributes("Main-Class" to application.mainClass, "Multi-Release" to true)
    from(configurations.runtimeClasspath.map { jars -> jars.map(::zipTree) })
    duplicatesStrategy = DuplicatesStrategy.EXCLUDE
    exclude("**/module-info.class", "META-INF/INDEX.LIST")
    // An uncompressed pack is read with no native code, no Caffeine and no importer.
    exclude("META-INF/meshcache/**", "com/github/benmanes/**")
    exclude("dev/meshcache/loader/internal/importer/*/**/*.class")
}
