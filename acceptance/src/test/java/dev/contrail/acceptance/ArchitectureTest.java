package dev.contrail.acceptance;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.contrail.io.files.DurableCommit;
import dev.contrail.io.files.OutputFolder;
import dev.contrail.io.files.Storage;
import java.io.File;
import java.nio.file.Files;
import org.apache.beam.sdk.io.FileSystems;
import org.junit.jupiter.api.Test;

/** What may depend on what. */
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.contrail");

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void onlyTheCommitClassesRenameFiles() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.contrail.benchmarks..", "dev.contrail.acceptance..")
        .and()
        .doNotBelongToAnyOf(DurableCommit.class, OutputFolder.class, Storage.class)
        .and()
        .haveSimpleNameNotEndingWith("Test")
        .should()
        .callMethodWhere(
            target(
                    owner(
                        type(Files.class)
                            .or(type(File.class))
                            .or(type(FileSystems.class))
                            .or(type(Storage.class))))
                .and(target(nameMatching("move|rename|renameTo"))))
        .check(SOURCE);
  }

  @Test
  void theLibraryKnowsNoRunnerAndNoCommand() {
    String[] commands = {
      "dev.contrail.options..",
      "dev.contrail.pipelines..",
      "dev.contrail.runners..",
      "org.apache.beam.runners.."
    };
    noClasses()
        .that()
        .resideOutsideOfPackages(commands)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(commands)
        .check(SOURCE);
  }
}
