<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>game</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>packed</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-loader</artifactId>
      <version>1.0.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals><goal>exec</goal></goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <includePluginDependencies>true</includePluginDependencies>
              <commandlineArgs>
                -cp %classpath dev.meshcache.cli.Main pack assets --root assets
                --out target/classes/models --cache target/meshcache
                --exclude drafts --compress all --lods 0.5 --plugin target/classes
              </commandlineArgs>
            </configuration>
          </execution>
        </executions>
        <dependencies>
          <dependency>
            <groupId>dev.meshcache</groupId>
            <artifactId>meshcache-cli</artifactId>
            <version>1.0.0</version>
            <exclusions>
              <exclusion><groupId>dev.meshcache</groupId><artifactId>meshcache-s3</artifactId></exclusion>
            </exclusions>
          </dependency>
        </dependencies>
      </plugin>
    </plugins>
  </build>
</project>
