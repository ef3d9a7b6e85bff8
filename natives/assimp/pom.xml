<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-natives</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>meshcache-natives-assimp</artifactId>
  <description>Assimp and Draco: the binding, and the binaries for six platforms.</description>

  <properties>
    <module.name>dev.meshcache.natives.assimp</module.name>
    <bundled>lwjgl-assimp</bundled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><classifier>natives-linux</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><classifier>natives-linux-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><classifier>natives-macos</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><classifier>natives-macos-arm64</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><classifier>natives-windows</classifier><scope>provided</scope></dependency>
    <dependency><groupId>org.lwjgl</groupId><artifactId>lwjgl-assimp</artifactId><classifier>natives-windows-arm64</classifier><scope>provided</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
      <!-- Renames draco.dll, also in Assimp's import table: see NativePlatform.bundledName. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <replace dir="${bundle}" includes="*/*.dll" encoding="ISO-8859-1" token="draco.dll" value="mcdrc.dll"/>
                <move todir="${bundle}">
                  <fileset dir="${bundle}" includes="*/draco.dll"/>
                  <globmapper from="*draco.dll" to="*mcdrc.dll"/>
                </move>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
