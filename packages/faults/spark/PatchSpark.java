import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.NotFoundException;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;

/**
 * Makes a copy of a Spark 4 jars folder with the changes proposed for the open hangs.
 * This is evidence for their reports, not a patch for production.
 */
public class PatchSpark {
  interface Change {
    void apply() throws CannotCompileException, NotFoundException;
  }

  static final ClassPool CLASSES = new ClassPool(true);
  static final Set<CtClass> CHANGED = new HashSet<>();
  static final Map<String, Change> CHANGES = Map.of(
      "failed-copy", PatchSpark::requeueOnlySuccessfulCopies,
      "late-notice", PatchSpark::markPartitionAtOnce,
      "old-requeue", PatchSpark::ignoreRequeueOfOldAttempt,
      "ignored-abort", PatchSpark::stopWaitingForAbortedStage);

  /** `!info.running` becomes `info.successful`, in the body of executorLost's first loop. */
  static void requeueOnlySuccessfulCopies() throws CannotCompileException, NotFoundException {
    CtMethod loopBody = method("TaskSetManager", "$anonfun$executorLost$3");
    loopBody.instrument(new ExprEditor() {
      @Override
      public void edit(MethodCall call) throws CannotCompileException {
        if (call.getMethodName().equals("running")) call.replace("$_ = !$0.successful();");
      }
    });
  }

  static void markPartitionAtOnce() throws CannotCompileException, NotFoundException {
    method("TaskSchedulerImpl", "notifyPartitionCompletion").setBody("handlePartitionCompleted($1, $2);");
    method("TaskSetManager", "$anonfun$markPartitionCompleted$1").insertBefore("""
        scala.collection.Iterator copies = $1.taskAttempts()[$2].iterator();
        while (copies.hasNext()) if (((TaskInfo) copies.next()).successful()) return;""");
  }

  static void ignoreRequeueOfOldAttempt() throws CannotCompileException, NotFoundException {
    CtMethod requeue = method("DAGScheduler", "handleResubmittedFailure");
    requeue.insertBefore("if ($1.stageAttemptId() < $2.latestInfo().attemptNumber()) return;");
  }

  static void stopWaitingForAbortedStage() throws CannotCompileException, NotFoundException {
    CtMethod abort = method("DAGScheduler", "abortStage");
    abort.insertAfter("""
        if (stageIdToStage().contains(Integer.valueOf($1.id()))) {
          if (runningStages().contains($1)) markStageAsFinished($1, new scala.Some($2), false);
          java.util.ArrayList woken = new java.util.ArrayList();
          woken.add($1);
          for (int next = 0; next < woken.size(); next++) {
            scala.collection.Iterator waiting = waitingStages().toList().iterator();
            while (waiting.hasNext()) {
              Stage child = (Stage) waiting.next();
              if (child.parents().contains(woken.get(next)) && waitingStages().remove(child)) woken.add(child);
            }
          }
          scala.collection.Iterator jobs = activeJobs().toList().iterator();
          while (jobs.hasNext()) {
            Stage last = ((ActiveJob) jobs.next()).finalStage();
            if (woken.contains(last)) submitStage(last);
          }
        }""");
  }

  static CtMethod method(String className, String name) throws NotFoundException {
    CtClass owner = CLASSES.get("org.apache.spark.scheduler." + className);
    CHANGED.add(owner);
    return owner.getDeclaredMethod(name);
  }

  public static void main(String[] args) throws Exception {
    List<String> faults = List.of(args).subList(Math.min(2, args.length), args.length);
    if (faults.isEmpty() || !CHANGES.keySet().containsAll(faults) || Files.exists(Path.of(args[1]))) {
      System.err.println("usage: PatchSpark JARS NEW_FOLDER FAULT...   faults: " + CHANGES.keySet());
      System.exit(2);
    }
    Path out = Files.createDirectories(Path.of(args[1]));
    CLASSES.importPackage("org.apache.spark.scheduler");
    try (var jars = Files.newDirectoryStream(Path.of(args[0]).toAbsolutePath(), "*.jar")) {
      for (Path jar : jars) {
        Path copy = out.resolve(jar.getFileName());
        if (jar.getFileName().toString().startsWith("spark-core_")) patch(Files.copy(jar, copy), faults);
        else Files.createSymbolicLink(copy, jar);
      }
    }
  }

  static void patch(Path coreJar, List<String> faults) throws Exception {
    for (String fault : faults) CHANGES.get(fault).apply();
    try (FileSystem entries = FileSystems.newFileSystem(coreJar)) {
      for (CtClass changed : CHANGED) {
        Files.write(entries.getPath(changed.getName().replace('.', '/') + ".class"), changed.toBytecode());
      }
    }
  }
}
