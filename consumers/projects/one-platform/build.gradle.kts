plugins { application }

repositories { mavenLocal(); mavenCentral() }
dependencies {
    implementation("dev.meshcache:meshcache-loader:1.0.0") {
        exclude(module = "meshcache-natives-assimp")
        exclude(module = "meshcache-natives-textures")
    }
    runtimeOnly("dev.meshcache:meshcache-natives-assimp:1.0.0:${property("platform")}")
    runtimeOnly("dev.meshcache:meshcache-natives-textures:1.0.0:${property("platform")}")
}
application { mainClass = "game.Assets" }
