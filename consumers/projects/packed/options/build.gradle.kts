// Sets every import option, between two packs.
plugins { id("dev.meshcache") }

tasks.packModels {
    assets = file("models")
    resourceFolder = "packs/base"
    includes = listOf("fern.glb", "w*.glb")
    compression = "indices"
    narrow = true
    optimize = true
    quantize = true
    lods = listOf(0.5, 0.25)
    split16 = true
    attributes = listOf("NORMAL", "TANGENT", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0")
    tangents = true
    raycast = true
    textures = "bc"
    maxTextureSize = 32
    args = listOf("--no-isolation")
    jvmArgs = listOf("-XX:TieredStopAtLevel=1")
}

val packServer = tasks.register<dev.meshcache.gradle.PackModels>("packServer") {
    assets = file("models")
    resourceFolder = "packs/server"
    includes = listOf("fern.glb", "w*.glb")
    floatTriangles = true
    geometryOnly = true
    images = false
}
sourceSets.main { output.dir(packServer) }
