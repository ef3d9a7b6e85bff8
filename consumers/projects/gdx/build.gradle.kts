plugins { application }

repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("com.badlogicgames.gdx:gdx-backend-lwjgl3:1.13.5")
    implementation("com.badlogicgames.gdx:gdx-platform:1.13.5:natives-desktop")
    implementation("dev.meshcache:meshcache-loader:1.0.0")
}
application { mainClass = "game.GdxGame" }
