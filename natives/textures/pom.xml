<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-natives</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>meshcache-natives-textures</artifactId>
  <description>stb and libktx: the bindings, and the binaries for six platforms.</description>

  <properties>
    <module.name>dev.meshcache.natives.textures</module.name>
    <bundled>lwjgl-stb,lwjgl-ktx</bundled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><classifier>natives-linux</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><classifier>natives-linux-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><classifier>natives-macos</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><classifier>natives-macos-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><classifier>natives-windows</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-stb</artifactId><classifier>natives-windows-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><classifier>natives-linux</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><classifier>natives-linux-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><classifier>natives-macos</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><classifier>natives-macos-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><classifier>natives-windows</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-ktx</artifactId><classifier>natives-windows-arm64</classifier><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
