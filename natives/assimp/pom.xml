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

  <profiles>
    <!-- The same jar for each single platform, which is its classifier. -->
    <profile>
      <id>platform-jars</id>
      <activation>
        <property>
          <name>!jarOnly</name>
        </property>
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
