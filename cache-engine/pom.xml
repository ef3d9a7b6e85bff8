<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.meshcache</groupId>
    <artifactId>meshcache-parent</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>meshcache-engine</artifactId>
  <description>The model types and the memory-mapped store.</description>

  <properties>
    <module.name>dev.meshcache</module.name>
    <application>false</application>
    <test.processing>none</test.processing>
    <jcstress.skip>true</jcstress.skip>
    <jcstress.length>-m quick -iters 1 -time 200 -af NONE</jcstress.length>
  </properties>

  <dependencies>
    <!-- Only orders the build: its classes are among our resources, below. -->
    <dependency>
      <groupId>dev.meshcache</groupId>
      <artifactId>meshcache-natives-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>net.openhft</groupId>
      <artifactId>chronicle-map</artifactId>
      <version>2026.1</version>
      <exclusions>
        <exclusion>
          <groupId>net.openhft</groupId>
          <artifactId>chronicle-analytics</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>0.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- So that reading a compressed pack needs no other jar of ours. -->
      <resource>
        <directory>../natives/core/target/classes</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <proc>${test.processing}</proc>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- Other modules resolve this jar even when their tests are skipped. -->
              <skip>false</skip>
              <includes>
                <include>**/testing/**</include>
              </includes>
              <archive>
                <manifestEntries>
                  <Automatic-Module-Name>${module.name}.testing</Automatic-Module-Name>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>jcstress</id>
            <phase>test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${jcstress.skip}</skip>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <workingDirectory>${project.build.directory}</workingDirectory>
              <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main ${jcstress.length} -sc false -jvmArgs -Xmx1g</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Keeps the classes and binaries of natives/core out of the sources jar. -->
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
              <excludeResources>true</excludeResources>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Races on the catalog and the resident table. Needs a clean build. -->
    <profile>
      <id>jcstress</id>
      <properties>
        <skipTests>true</skipTests>
        <test.processing>full</test.processing>
        <jcstress.skip>false</jcstress.skip>
        <jcstress.length>-m quick</jcstress.length>
      </properties>
    </profile>
    <!-- The same for about a minute, after the other tests. -->
    <profile>
      <id>ci</id>
      <properties>
        <test.processing>full</test.processing>
        <jcstress.skip>false</jcstress.skip>
      </properties>
    </profile>
    <!-- Jazzer on the record decoders. -->
    <profile>
      <id>fuzz-records</id>
      <properties>
        <skipTests>true</skipTests>
        <fuzz.seconds>600</fuzz.seconds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <commandlineArgs>-Xmx1g -cp %classpath com.code_intelligence.jazzer.Jazzer --target_class=dev.meshcache.RecordFuzzer --instrumentation_includes=dev.meshcache.** -max_total_time=${fuzz.seconds} -timeout=20 -max_len=4096</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
