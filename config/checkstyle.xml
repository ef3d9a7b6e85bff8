<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is Spotless's job. These rules are about meaning and size. -->
<module name="Checker">
  <!-- Checkstyle cannot parse a module declaration. -->
  <module name="BeforeExecutionExclusionFileFilter">
    <property name="fileNamePattern" value="module-info\.java$"/>
  </module>
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="MissingJavadoc.*"/>
    <property name="files" value="[\\/](internal|test|cli|benchmarks|examples|consumers)[\\/]"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="UpperEll"/>
    <module name="MethodLength">
      <property name="max" value="90"/>
    </module>
    <module name="TypeName">
      <property name="format" value="^(?!.*(Manager|Helper|Utils?)$)[A-Z][a-zA-Z0-9]*$"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
    <module name="MissingJavadocType"/>
    <module name="MissingJavadocMethod">
      <property name="tokens" value="METHOD_DEF,CTOR_DEF,COMPACT_CTOR_DEF"/>
    </module>
  </module>
</module>
