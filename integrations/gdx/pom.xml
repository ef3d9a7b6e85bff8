<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-parent</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>meshcache-gdx</artifactId>
  <description>A libGDX asset loader backed by the cache.</description>

  <properties>
    <module.name>dev.meshcache.gdx</module.name>
    <application>false</application>
    <!-- Compiled against the oldest version that it serves. The tests run on the newest too. -->
    <gdx.oldest>1.13.0</gdx.oldest>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-loader</artifactId>
      <optional>true</optional>
    </dependency>
    <!-- The game chooses the version, which must be that of its backend. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>${gdx.oldest}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.oldest}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.oldest}</version>
      <classifier>natives-desktop</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-engine</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-loader</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
