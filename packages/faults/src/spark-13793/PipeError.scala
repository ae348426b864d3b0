import scala.concurrent.{Await, TimeoutException}
import scala.concurrent.duration._

import org.apache.spark.{SPARK_VERSION, SparkConf, SparkContext, SparkException}

/**
 * Pipes an input that throws after 100 lines through `cat`, and says what reaches the driver.
 * The argument is the master, such as `local` or `local-cluster[1,1,1024]`.
 */
object PipeError {
  def main(args: Array[String]): Unit = {
    val conf = new SparkConf().setMaster(args(0)).setAppName("pipe-error").set("spark.ui.enabled", "false")
    val context = new SparkContext(conf)
    val lines = context.parallelize(1 to 200, 1).map(line => if (line > 100) sys.error("the input is gone") else line)
    val ending =
      try s"the job succeeded with ${Await.result(lines.pipe("cat").countAsync(), 90.seconds)} lines"
      catch {
        case _: TimeoutException => "the job had not ended after 90 s"
        case error: SparkException => error.getMessage.takeWhile(_ != '\n')
      }
    println(s"Spark $SPARK_VERSION, ${args(0)}: $ending")
    context.stop()
    System.exit(0)
  }
}
