<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>meshcache-natives</artifactId>
  <packaging>pom</packaging>
  <description>The only code that names LWJGL, and the LWJGL that it bundles.</description>

  <modules>
    <module>core</module>
    <module>assimp</module>
  </modules>

  <properties>
    <bundle>${project.build.outputDirectory}/META-INF/meshcache/natives</bundle>
  </properties>

  <!-- LWJGL is "provided" in these modules, so that no user's build ever resolves it. -->
  <dependencies>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Bundles the LWJGL modules that the property "bundled" lists. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <executions>
            <execution>
              <id>bundle-classes</id>
              <phase>generate-resources</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeArtifactIds>${bundled}</includeArtifactIds>
                <excludeClassifiers>natives-linux,natives-linux-arm64,natives-macos,natives-macos-arm64,natives-windows,natives-windows-arm64</excludeClassifiers>
                <stripVersion>true</stripVersion>
                <outputDirectory>${bundle}/classes</outputDirectory>
                <silent>true</silent>
              </configuration>
            </execution>
            <execution>
              <id>bundle-binaries</id>
              <phase>generate-resources</phase>
              <goals>
                <goal>unpack-dependencies</goal>
              </goals>
              <configuration>
                <includeArtifactIds>${bundled}</includeArtifactIds>
                <includes>**/*.so,**/*.dylib,**/*.dll</includes>
                <fileMappers>
                  <!-- linux/x64/org/lwjgl/liblwjgl.so becomes linux-x64/liblwjgl.so. -->
                  <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.RegExpFileMapper">
                    <pattern>^(\w+)/(\w+)/.*/</pattern>
                    <replacement>$1-$2/</replacement>
                  </fileMapper>
                </fileMappers>
                <outputDirectory>${bundle}</outputDirectory>
                <silent>true</silent>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Sources, but no Javadoc: nothing here is API. -->
    <profile>
      <id>sources</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <configuration>
              <skipSource>false</skipSource>
              <excludeResources>true</excludeResources>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
