plugins { application }

repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("org.jmonkeyengine:jme3-core:3.8.1-stable")
    implementation("org.jmonkeyengine:jme3-desktop:3.8.1-stable")
    implementation("org.jmonkeyengine:jme3-lwjgl3:3.8.1-stable")
    implementation("dev.meshcache:meshcache-loader:1.0.0")
}
application { mainClass = "game.JmeGame" }
