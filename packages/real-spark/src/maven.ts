import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { InputError } from "@stagelab/scheduler";
import { onExit } from "signal-exit";
import { cachePath, fillCache } from "./cache.js";

/** Such as `4.3.0` or `4.2.0-preview1`. It goes into a POM and a path, so it can be nothing else. */
export const RELEASE_NUMBER = /^\d+\.\d+\.\d+(-[a-z0-9.]+)?$/i;

export interface MavenOptions {
  /** Called as Maven starts, and then with the name of each file that it has downloaded. */
  readonly onDownload?: ((file: string | undefined) => void) | undefined;
  /** Called if a signal ends this process while Maven runs. */
  readonly onInterrupt?: (() => void) | undefined;
}

/** The Scala of each line's default build. */
function scalaOf(version: string): string {
  const major = Number.parseInt(version, 10);
  return major < 2 ? "2.10" : major === 2 ? "2.11" : major === 3 ? "2.12" : "2.13";
}

/** Something to get from Maven. */
interface Order {
  /** Of its folder in the cache. */
  readonly name: string;
  /** For messages, such as "Spark 4.3.0". */
  readonly subject: string;
  /** How to do without Maven. */
  readonly alternative: string;
  /** The body of a POM. */
  readonly needs: string;
}

const artifact = (name: string, version: string): string =>
  `<groupId>org.apache.spark</groupId><artifactId>${name}_${scalaOf(version)}</artifactId><version>${version}</version>`;

const pom = ({ needs }: Order): string => `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>stagelab</groupId><artifactId>spark</artifactId><version>1</version>
  ${needs}
</project>`;

function explain({ subject, alternative }: Order, errors: string): string {
  if (/(Could not find artifact|Failure to find) org\.apache\.spark:spark-(core|parent)/.test(errors))
    return `your Maven repositories have no ${subject}. Check the number, or ${alternative}`;
  if (errors.includes("PKIX path"))
    return `Maven could not download ${subject}, because its Java does not trust the repository's certificate. Set JAVA_HOME to a Java that does, or ${alternative}`;
  // The line about POMs only announces the one after it.
  const cause = errors
    .replace(/^Some problems .*\n/, "")
    .split("\n")[0]
    ?.replace(/^Failed to execute goal.*?: | -> \[Help.*/g, "");
  const isOffline = /Could not transfer|No plugin found|offline mode|Unknown host|could not be resolved/.test(
    errors,
  );
  const what = isOffline ? "could not download" : "failed to get";
  const advice = isOffline
    ? "Check the network, and any mirror or proxy in Maven's settings.xml"
    : "Run it again";
  return `Maven ${what} ${subject} (${cause?.slice(0, 400) || "it gave no reason"}). ${advice}`;
}

/** The paths, in the user's local repository, of all the jars that the order needs. */
async function resolve(order: Order, folder: string, options: MavenOptions): Promise<string[]> {
  writeFileSync(join(folder, "pom.xml"), pom(order));
  // Without -U, Maven remembers for a day that a download failed.
  const args = ["-B", "-U", "dependency:build-classpath", "-Dmdep.outputFile=classpath"];
  const maven = spawn("mvn", args, { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  const forget = onExit((_, signal) => {
    maven.kill("SIGKILL");
    if (signal) options.onInterrupt?.();
  });
  const errors: string[] = [];
  createInterface(maven.stdout).on("line", (line) => {
    const file = /Downloaded from .*\/(\S+)/.exec(line)?.[1];
    if (file) options.onDownload?.(file);
    else if (line.includes("[ERROR] ")) errors.push(line.replace(/.*\[ERROR] /, ""));
  });
  createInterface(maven.stderr).on("line", (line) => /^(warn|picked up)/i.test(line) || errors.push(line));
  const status = await new Promise((done) =>
    maven.on("error", done).on("close", (code, signal) => done(code ?? signal)),
  );
  forget();
  if (status === 0) return readFileSync(join(folder, "classpath"), "utf8").trim().split(delimiter);
  if (status instanceof Error)
    throw new InputError(
      `${order.subject} must come from Maven, and there is no mvn on PATH. Install Maven, or ${order.alternative}`,
    );
  if (typeof status === "string") errors.unshift(`it was stopped by ${status}`);
  throw new InputError(explain(order, errors.join("\n")));
}

/** The links break if the local repository is emptied. */
const isWhole = (folder: string): boolean => {
  const jars = join(folder, "jars");
  const count = join(folder, "count");
  return (
    existsSync(count) &&
    existsSync(jars) &&
    `${readdirSync(jars).filter((jar) => existsSync(join(jars, jar))).length}` === readFileSync(count, "utf8")
  );
};

/** Returns a folder of links to the jars. Once that is whole, Maven is not run again. */
async function fetch(order: Order, options: MavenOptions): Promise<string> {
  const folder = cachePath(order.name);
  await fillCache(folder, isWhole, async (draft) => {
    options.onDownload?.(undefined);
    const jars = await resolve(order, draft, options);
    mkdirSync(join(draft, "jars"));
    for (const [index, jar] of jars.entries()) {
      // Two groups may give a jar the same name.
      const link = join(draft, "jars", basename(jar));
      symlinkSync(jar, existsSync(link) ? link.replace(/jar$/, `${index}.jar`) : link);
    }
    writeFileSync(join(draft, "count"), `${jars.length}`);
  });
  return join(folder, "jars");
}

/**
 * Gets `spark-core` and its own Scala compiler through the user's `mvn`, which knows their mirrors and proxies.
 * Returns the folder of the jars.
 */
export async function fetchSpark(version: string, options: MavenOptions = {}): Promise<string> {
  if (!RELEASE_NUMBER.test(version))
    throw new InputError(`"${version}" is not a release of Spark, such as 4.3.0`);
  // Spark's parent POM sets the version of every library, its Scala compiler's included, as in its own distribution.
  const needs = `<dependencyManagement><dependencies>
    <dependency>${artifact("spark-parent", version)}<type>pom</type><scope>import</scope></dependency>
  </dependencies></dependencyManagement>
  <dependencies>
    <dependency>${artifact("spark-core", version)}</dependency>
    <dependency><groupId>org.scala-lang</groupId><artifactId>scala-compiler</artifactId></dependency>
  </dependencies>`;
  const alternative = "name a folder of jars with --jars";
  return fetch({ name: `spark-${version}`, subject: `Spark ${version}`, alternative, needs }, options);
}

/** Returns the path of the sources jar of `spark-core`. `version` must match `RELEASE_NUMBER`. */
export async function fetchSources(version: string, options: MavenOptions): Promise<string> {
  const needs = `<dependencies><dependency>
    ${artifact("spark-core", version)}<classifier>sources</classifier>
    <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
  </dependency></dependencies>`;
  const alternative = "name a checkout of Spark with --source DIR";
  const order = {
    name: `sources-${version}`,
    subject: `sources jar of Spark ${version}`,
    alternative,
    needs,
  };
  const folder = await fetch(order, options);
  return join(folder, readdirSync(folder)[0] as string);
}
