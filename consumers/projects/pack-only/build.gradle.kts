// Has an adapter, and no loader.
plugins { application }

repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("com.badlogicgames.gdx:gdx:1.13.5")
    implementation("dev.meshcache:meshcache-gdx:1.0.0")
}
application { mainClass = "game.PackOnly" }
