<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>meshcache-lint</artifactId>
  <packaging>pom</packaging>
  <description>Runs Checkstyle on every Java file, in a module of its own so that no other waits for it.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <!-- Only for the order of the build: it starts with the loader, whose compiler leaves a core idle. -->
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-natives-assimp</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-checkstyle-plugin</artifactId>
        <version>3.6.0</version>
        <configuration>
          <configLocation>${project.basedir}/checkstyle.xml</configLocation>
          <sourceDirectories>
            <directory>${maven.multiModuleProjectDirectory}</directory>
          </sourceDirectories>
          <excludes>**/target/**,**/build/**,**/.*/**</excludes>
          <includeResources>false</includeResources>
          <includeTestResources>false</includeTestResources>
        </configuration>
        <dependencies>
          <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>12.3.1</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
