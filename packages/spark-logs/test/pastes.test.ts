import { describe, expect, test } from "vitest";
import { incidentLog } from "./recorded.js";
import { diagnoseText } from "./written-log.js";

const gist = async (text) => {
  const { verdict, findings } = await diagnoseText(text);
  return [verdict, findings[0]?.kind, findings[0]?.error?.kind, findings[0]?.error?.location];
};
const eachLine = (change) => (text) => text.split("\n").map(change).join("\n");
const atColumn = (width) => eachLine((line) => line.replace(new RegExp(`.{${width}}(?=.)`, "g"), "$&\n"));
const atWord = eachLine((line) =>
  line.replace(/(?=.{101})(.{20,100}) |(.{100})(?=.)|(.+)/g, (_, a, b, rest) => rest ?? `${a ?? b}\n`),
);

describe.each([
  "python-error-4.1.2",
  "java-task-2.4.6",
  "exit-137-3.5.5",
  "driver-error-3.5.5",
  "max-result-size-4.1.2",
  "stuck-199-4.1.2",
  "streaming-stop-4.1.2",
])("the driver log of %s gives the same cause", (run) => {
  test.each([
    ["wrapped at 80 columns", atColumn(80)],
    ["wrapped at 132 columns", atColumn(132)],
    ["wrapped at words", atWord],
    ["with CRLF and blank lines", (text) => `\ufeff${text.replaceAll("\n", "\r\n\r\n")}`],
    ["with no-break spaces", (text) => text.replaceAll(" ", "\u00a0")],
    ["from kubectl", eachLine((line) => `[pod/etl/driver] 2027-01-02T15:00:00.123456789Z ${line}`)],
    [
      "from Airflow",
      eachLine((line) => `[2027-01-02, 15:00:00 UTC] {spark_submit.py:495} INFO - ${line.trim()}`),
    ],
    ["from Docker", eachLine((line) => JSON.stringify({ log: `${line}\n`, time: "2027-01-02T15:00:00Z" }))],
  ])("%s", async (_, change) => {
    const text = incidentLog(`${run}.driver`);
    expect(await gist(change(text))).toEqual(await gist(text));
  });
});

test.each([
  "python-error-4.1.2",
  "exit-137-3.5.5",
  "spot-fetch-3.5.5",
  "barrier-slots-3.5.5",
  "driver-error-3.5.5",
  "max-result-size-4.1.2",
])("%s gives the same cause at level WARN", async (run) => {
  const text = incidentLog(`${run}.driver`);
  const warnings = text.replace(/^\d\S+ \S+ INFO .*\n(?:(?!\d\d\/|Traceback).*\n)*/gm, "");
  expect(await gist(warnings)).toEqual(await gist(text));
});

const ABORT =
  "org.apache.spark.SparkException: Job aborted due to stage failure: Task 7 in stage 3.0 failed 4 times, most recent failure: " +
  "Lost task 7.3 in stage 3.0 (TID 40) (node7 executor 2): ";
const LOST = `${ABORT}ExecutorLostFailure (executor 2 exited caused by one of the running tasks) Reason: `;
const TRACE =
  `${ABORT}org.apache.spark.SparkException: Task failed while writing rows.\n\tat org.apache.spark.A.b(A.scala:1)\n` +
  "Caused by: java.lang.NullPointerException: no city\n\tat com.example.Geo$.find(Geo.scala:31)\n\tat org.apache.spark.A.b(A.scala:1)";

test.each([
  [
    `${LOST}Container killed by YARN for exceeding memory limits. 5.6 GB of 5.5 GB physical memory used.`,
    "container-memory",
  ],
  [
    `${LOST}Container from a bad node: c_1 on host: node7. Exit status: 137. Diagnostics: \nKilled by external signal`,
    "sigkill",
  ],
  [`${LOST}Command exited with code 52`, "heap"],
  [`${LOST}Command exited with code 56`, "heartbeat"],
  [`${ABORT}java.lang.OutOfMemoryError: Metaspace`, "native-memory"],
  [
    `${ABORT}java.lang.IllegalArgumentException: no column decommission_date, preempted or OutOfMemoryError`,
    "unknown",
  ],
  [`${ABORT}java.lang.RuntimeException: order has status: 137, see FileNotFoundException`, "unknown"],
  [`${ABORT}java.text.ParseException: Unparseable date: "x"`, "unknown"],
  [`${TRACE}\n\tat com.example.Nightly.main(Nightly.scala:3)`, "user-code", "Geo.scala:31"],
  [`${LOST}Executor heartbeat timed out after 160000 ms`, "heartbeat"],
  [
    `${LOST}\nThe executor with id 2 exited with exit code -1.\nThe API gave the following message: The node was low on resource: ephemeral-storage.`,
    "disk-full",
  ],
  [`${ABORT}java.lang.OutOfMemoryError: GC overhead limit exceeded`, "heap"],
  [
    `${ABORT}org.apache.spark.SparkException: Kryo serialization failed: Buffer overflow. Available: 0`,
    "kryo-buffer",
  ],
  [`${ABORT}java.sql.SQLException: ERROR: deadlock detected`, "unknown"],
  [TRACE, "unknown", "Geo.scala:31"],
  [TRACE.replace(/^/gm, "[error] "), "unknown", "Geo.scala:31"],
  [
    `24/05/01 10:00:00 INFO DAGScheduler: Job 2 failed: save at A.scala:1, took 1 s\n${TRACE}`,
    "unknown",
    "Geo.scala:31",
  ],
  [`[Stage 3:==>    (1 + 1) / 9]\r     \rException in thread "main" ${TRACE}`, "unknown", "Geo.scala:31"],
  [`Driver stacktrace:\n${TRACE.slice(TRACE.indexOf("\tat"))}`, "unknown", "Geo.scala:31"],
  [
    "PythonException: An exception was thrown from a UDF: 'ValueError: no city', from <command-7>, line 3. Full traceback below:\n" +
      'Traceback (most recent call last):\n  File "<command-7>", line 3, in find\nValueError: no city',
    "user-code",
    "<command-7>:3",
  ],
  [TRACE.replace(/\n\t?/g, " "), "unknown", "Geo.scala:31"],
  [JSON.stringify({ error: TRACE }), "unknown", "Geo.scala:31"],
  [
    `24/05/01 10:00:00 ERROR ApplicationMaster: User class threw exception: ${TRACE}`,
    "unknown",
    "Geo.scala:31",
  ],
  [TRACE.replace(/^/gm, "    "), "unknown", "Geo.scala:31"],
  ["pyspark.sql.utils.AnalysisException: Table or view not found: orders; line 1 pos 14", "invalid-query"],
  ["org.apache.spark.SparkException: Job 3 cancelled because SparkContext was shut down", "context-stopped"],
  [
    "24/05/01 10:00:00 INFO ApplicationMaster: Final app status: FAILED, exitCode: 1, (reason: User application exited with status 1)",
    "exit-status",
  ],
  [
    "Py4JJavaError                             Traceback (most recent call last)\nCell In[4], line 2\n----> 2 df.count()\n\n" +
      "File /opt/spark/python/pyspark/sql/dataframe.py:804, in DataFrame.count(self)\n\n" +
      "Py4JJavaError: An error occurred while calling o9.count.\n: java.lang.OutOfMemoryError: Java heap space",
    "heap",
    "In[4]:2",
  ],
])("a paste of %j is put down to %s", async (text, cause, location) => {
  const [verdict, , ...error] = await gist(text);
  expect([verdict, ...error]).toEqual(["aborted", cause, location]);
});

test.each([
  [
    "[Stage 5:====>   (120 + 8) / 200]\r[Stage 5:=======>(199 + 1) / 200]\r",
    "199 of 200 tasks done and 1 running",
  ],
  [
    "24/05/01 10:00:00 WARN TaskSetManager: Lost task 1.0 in stage 2.0 (TID 9) (a executor 1): java.io.IOException: reset",
    "IOException: reset",
  ],
  [
    "24/05/01 10:00:00 ERROR YarnScheduler: Lost executor 3 on a: Container killed on request. Exit code is 137",
    "SIGKILL",
  ],
  [
    "24/05/01 10:00:00 WARN YarnSchedulerBackend$YarnSchedulerEndpoint: Container marked as failed: c_7 on host: a. Exit status: 1.",
    "Exit status: 1",
  ],
  [
    "24/05/01 10:00:00 ERROR Executor: Exception in task 1.0 in stage 2.0 (TID 9)\njava.lang.OutOfMemoryError: Java heap space",
    "heap space",
  ],
])("%j cannot decide, and is quoted", async (text, words) => {
  expect(await diagnoseText(text)).toMatchObject({
    verdict: "inconclusive",
    summary: expect.stringContaining(words),
  });
});

test("log lines that land inside a traceback do not cut it", async () => {
  const text = incidentLog("driver-error-3.5.5.driver");
  const stop = /.*Invoking stop.*\n/.exec(text)[0];
  expect(await gist(text.replace(stop, "").replace(/^pyspark\.errors/m, `${stop}$&`))).toEqual(
    await gist(text),
  );
});

test("an excerpt that begins inside a task's traceback is no failure if the job then succeeds", async () => {
  const text = incidentLog("retried-3.5.5.driver");
  expect((await diagnoseText(text.slice(text.lastIndexOf('  File "/app/etl.py"')))).findings).toEqual([]);
});

test("a traceback is no failure if YARN says that the application succeeded", async () => {
  const status = "27/01/02 07:51:12 INFO ApplicationMaster: Final app status: SUCCEEDED, exitCode: 0\n";
  expect((await diagnoseText(incidentLog("driver-error-3.5.5.driver") + status)).verdict).toBe("succeeded");
});

test("a log that decides nothing says what it holds", async () => {
  const { verdict, notes } = await diagnoseText(incidentLog("broadcast-join-3.5.5.driver"));
  expect([verdict, notes.join()]).toEqual([
    "inconclusive",
    expect.stringContaining("Its last warning: WARN NativeCodeLoader"),
  ]);
});

test("any exception is read, and nothing is made up about it", async () => {
  const { findings } = await diagnoseText("java.lang.IllegalStateException\n\tat java.util.A.b(A.java:1)\n");
  expect(findings).toMatchObject([{ cause: "", advice: [], error: { frames: ["java.util.A.b(A.java:1)"] } }]);
});
