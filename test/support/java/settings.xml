<settings>
  <mirrors>
    <!-- Some libraries name repositories of their own. Everything comes from Maven Central, so those are never asked. -->
    <mirror>
      <id>nowhere</id>
      <mirrorOf>*,!central</mirrorOf>
      <url>file:///nowhere</url>
    </mirror>
  </mirrors>
</settings>
