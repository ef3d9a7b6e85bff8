pluginManagement {
    repositories { mavenLocal(); mavenCentral() }
}
rootProject.name = "garden"
