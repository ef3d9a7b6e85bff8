// Has both adapters, and no loader.
plugins { application }

repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("com.badlogicgames.gdx:gdx:1.13.5")
    implementation("org.jmonkeyengine:jme3-desktop:3.8.1-stable")
    implementation("dev.meshcache:meshcache-gdx:1.0.0")
    implementation("dev.meshcache:meshcache-jme:1.0.0") { exclude(module = "meshcache-loader") }
}
application { mainClass = "game.PackOnly" }
