// Names LWJGL's natives, which meshcache does not need.
plugins { application }

repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("dev.meshcache:meshcache-loader:1.0.0")
    for (name in listOf("lwjgl", "lwjgl-meshoptimizer", "lwjgl-assimp")) {
        runtimeOnly("org.lwjgl:$name:3.4.3:natives-windows")
    }
}
application { mainClass = "game.Assets" }
