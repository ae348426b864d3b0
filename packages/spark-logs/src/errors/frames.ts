const JVM_FRAME = /^\s*at (?:[\w.@-]*\/){0,2}([\w$.<>]+)[^\s(]*\((?:([^():]+:\d+)\)|[^()]*\))/;
const JVM_LIBRARY = new RegExp(
  `^(?:${[
    "javax?|jdk|sun|scala|py4j|oracle|shaded|[a-z]+shaded|software.amazon|okhttp3|reactor|akka",
    "com.(?:sun|databricks|amazon|amazonaws|google|esotericsoftware|fasterxml|twitter|microsoft|azure|univocity|mysql|github.luben)",
    "org.(?:apache(?!.spark.examples)|codehaus|sparkproject|spark_project|postgresql|json4s|scalatest|junit|xerial|eclipse)",
    "net.(?:razorvine|jpountz|snowflake)|io.(?:netty|delta|grpc|fabric8)",
  ].join("|")})\\.`,
);
/** CPython's form, and a notebook's. */
const PYTHON_FRAME =
  /^\s*(?:File "([^"]+)", line (\d+)|File ([^\s"]+):(\d+)(?:,? in |$)|Cell (In ?\[\d+\]), line (\d+))/;
const PYTHON_LIBRARY =
  /[/\\](?:pyspark|py4j|site-packages|dist-packages|lib[/\\]python[\d.]+|python_shell)[/\\]|^<frozen/;

export interface Frame {
  readonly language: "jvm" | "python";
  /** The file and line, unless the frame is Spark's or a well-known library's. */
  readonly userLocation: string | undefined;
}

export const TOP_FRAMES = 3;
const MAX_FRAME = 1000;

export function frameIn(whole: string): Frame | undefined {
  const line = whole.slice(0, MAX_FRAME);
  const jvm = JVM_FRAME.exec(line);
  if (jvm) return { language: "jvm", userLocation: JVM_LIBRARY.test(jvm[1] as string) ? undefined : jvm[2] };
  const [, file, number] = PYTHON_FRAME.exec(line)?.filter(Boolean) ?? [];
  if (file === undefined) return undefined;
  return { language: "python", userLocation: PYTHON_LIBRARY.test(file) ? undefined : `${file}:${number}` };
}
