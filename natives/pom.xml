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
    <module>textures</module>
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
    <!-- A library with a jar of its own also gets one for each single platform, which is its classifier. -->
    <profile>
      <id>platform-jars</id>
      <activation>
        <property>
          <name>!jarOnly</name>
        </property>
        <file>
          <exists>src/main/java/module-info.java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <includes>
                <include>**/*.class</include>
                <include>**/*.jar</include>
                <include>**/*.txt</include>
              </includes>
            </configuration>
            <executions>
              <execution>
                <id>default-jar</id>
                <configuration>
                  <includes><include>**</include></includes>
                </configuration>
              </execution>
              <execution>
                <id>linux-x64</id>
                <goals><goal>jar</goal></goals>
                <configuration>
                  <classifier>linux-x64</classifier>
                  <includes combine.children="append"><include>**/linux-x64/*</include></includes>
                </configuration>
              </execution>
              <execution>
                <id>linux-arm64</id>
                <goals><goal>jar</goal></goals>
                <configuration>
                  <classifier>linux-arm64</classifier>
                  <includes combine.children="append"><include>**/linux-arm64/*</include></includes>
                </configuration>
              </execution>
              <execution>
                <id>macos-x64</id>
                <goals><goal>jar</goal></goals>
                <configuration>
                  <classifier>macos-x64</classifier>
                  <includes combine.children="append"><include>**/macos-x64/*</include></includes>
                </configuration>
              </execution>
              <execution>
                <id>macos-arm64</id>
                <goals><goal>jar</goal></goals>
                <configuration>
                  <classifier>macos-arm64</classifier>
                  <includes combine.children="append"><include>**/macos-arm64/*</include></includes>
                </configuration>
              </execution>
              <execution>
                <id>windows-x64</id>
                <goals><goal>jar</goal></goals>
                <configuration>
                  <classifier>windows-x64</classifier>
                  <includes combine.children="append"><include>**/windows-x64/*</include></includes>
                </configuration>
              </execution>
              <execution>
                <id>windows-arm64</id>
                <goals><goal>jar</goal></goals>
                <configuration>
                  <classifier>windows-arm64</classifier>
                  <includes combine.children="append"><include>**/windows-arm64/*</include></includes>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
