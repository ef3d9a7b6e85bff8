<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-natives</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>meshcache-natives-core</artifactId>
  <description>The interfaces, the private class loader, meshoptimizer and Zstandard. The engine's jar holds all of it.</description>

  <properties>
    <module.name>dev.meshcache.natives.core</module.name>
    <bundled>lwjgl,lwjgl-meshoptimizer,lwjgl-zstd</bundled>
  </properties>

  <dependencies>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><classifier>natives-linux</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><classifier>natives-linux-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><classifier>natives-macos</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><classifier>natives-macos-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><classifier>natives-windows</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl</artifactId><classifier>natives-windows-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><classifier>natives-linux</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><classifier>natives-linux-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><classifier>natives-macos</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><classifier>natives-macos-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><classifier>natives-windows</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-meshoptimizer</artifactId><classifier>natives-windows-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><classifier>natives-linux</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><classifier>natives-linux-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><classifier>natives-macos</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><classifier>natives-macos-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><classifier>natives-windows</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-zstd</artifactId><classifier>natives-windows-arm64</classifier><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
