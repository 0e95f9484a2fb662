<!-- The image build uses these settings when MAVEN_MIRROR is set. -->
<settings>
  <mirrors>
    <mirror>
      <id>mirror</id>
      <mirrorOf>central</mirrorOf>
      <url>${env.MAVEN_MIRROR}</url>
    </mirror>
  </mirrors>
</settings>
