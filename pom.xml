<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.springframework.boot</groupId>
    <artifactId>spring-boot-starter-parent</artifactId>
    <version>4.2.0</version>
    <relativePath/>
  </parent>

  <groupId>dev.stampede</groupId>
  <artifactId>stampede</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>A flash-sale shop on Redis and MySQL</description>

  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>

  <modules>
    <module>common</module>
    <module>chassis</module>
    <module>testkit</module>
    <module>gateway</module>
    <module>auth</module>
    <module>catalog</module>
    <module>cart</module>
    <module>seckill</module>
    <module>order</module>
    <module>pay-sandbox</module>
    <module>cli</module>
    <module>labs</module>
    <module>e2e</module>
  </modules>

  <properties>
    <java.version>25</java.version>
    <!-- Equal sources give equal jars, so a rebuild that changes nothing restarts nothing. -->
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <accp.version>2.5.0</accp.version>
    <!-- The profiles below choose another. On a platform that has none, this one's native code does not load. -->
    <accp.platform>linux-x86_64</accp.platform>
    <archunit.version>1.5.1</archunit.version>
    <bouncycastle.version>1.87</bouncycastle.version>
    <error-prone.version>2.53.0</error-prone.version>
    <fastcsv.version>4.4.0</fastcsv.version>
    <guava.version>33.5.0-jre</guava.version>
    <hdrhistogram.version>2.2.2</hdrhistogram.version>
    <jqwik.version>1.9.3</jqwik.version>
    <mybatis-plus.version>3.5.16</mybatis-plus.version>
    <nimbus.version>10.10</nimbus.version>
    <nullaway.version>0.14.4</nullaway.version>
    <okhttp.version>4.12.0</okhttp.version>
    <palantir-format.version>2.103.0</palantir-format.version>
    <picocli.version>4.7.7</picocli.version>
    <playwright.version>1.64.0</playwright.version>
    <redisson.version>4.8.0</redisson.version>
    <spotless.version>3.11.0</spotless.version>
    <spring-cloud.version>2026.0.0</spring-cloud.version>
    <springdoc.version>3.2.0</springdoc.version>
    <standard-webhooks.version>1.3.0</standard-webhooks.version>
    <swagger-ui.version>5.35.1</swagger-ui.version>
    <wechatpay.version>0.2.17</wechatpay.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.cloud</groupId>
        <artifactId>spring-cloud-dependencies</artifactId>
        <version>${spring-cloud.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>dev.stampede</groupId>
        <artifactId>common</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.stampede</groupId>
        <artifactId>chassis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.stampede</groupId>
        <artifactId>testkit</artifactId>
        <version>${project.version}</version>
        <scope>test</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <pluginManagement>
      <plugins>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>${spotless.version}</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>${palantir-format.version}</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <configuration>
            <argLine>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote -Djdk.virtualThreadScheduler.parallelism=128</argLine>
            <!-- The default is the order of the file system, which differs from one machine to the next. -->
            <runOrder>alphabetical</runOrder>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <id>linux-aarch_64</id>
      <activation>
        <os>
          <name>linux</name>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <accp.platform>linux-aarch_64</accp.platform>
      </properties>
    </profile>
    <profile>
      <id>osx-aarch_64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>aarch64</arch>
        </os>
      </activation>
      <properties>
        <accp.platform>osx-aarch_64</accp.platform>
      </properties>
      <dependencies>
        <!-- Netty's way to read macOS's DNS settings. Reactor Netty brings only the one for Intel. -->
        <dependency>
          <groupId>io.netty</groupId>
          <artifactId>netty-resolver-dns-native-macos</artifactId>
          <classifier>osx-aarch_64</classifier>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>osx-x86_64</id>
      <activation>
        <os>
          <family>mac</family>
          <arch>x86_64</arch>
        </os>
      </activation>
      <properties>
        <accp.platform>osx-x86_64</accp.platform>
      </properties>
    </profile>
    <!-- Format, Error Prone and NullAway. `./stampede test` turns this on; starting the shop does without. -->
    <profile>
      <id>lint</id>
      <properties>
        <!-- Set to false to see the warnings of every module in one run. -->
        <lint.strict>true</lint.strict>
        <error-prone>-Xplugin:ErrorProne</error-prone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>${lint.strict}</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:deprecation,removal,unchecked,rawtypes</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone} -Xep:NullAway:ERROR -Xep:RequireExplicitNullMarking:ERROR -XepOpt:NullAway:OnlyNullMarked=true -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
