package org.apache.spark

import java.io.File
import java.nio.file.Files

import scala.concurrent.Await
import scala.concurrent.duration._
import scala.reflect.ClassTag
import scala.util.Try

import org.apache.spark.rdd.RDD
import org.apache.spark.shuffle.FetchFailedException

/** Hangs a job on unmodified Spark: a stage waits for a task that only its previous attempt requeued. */
object OldRequeue {
  /** The parent's rows, computed on the named executor. The DAG scheduler's thread asks for the name. */
  class On[T: ClassTag](parent: RDD[T], executor: () => String) extends RDD[T](parent) {
    override def getPartitions: Array[Partition] = parent.partitions
    override def compute(split: Partition, task: TaskContext): Iterator[T] = parent.iterator(split, task)
    override def getPreferredLocations(split: Partition): Seq[String] = Seq(s"executor_127.0.0.1_${executor()}")
  }

  def main(args: Array[String]): Unit = {
    val sc = new SparkContext("local-cluster[2,2,1024]", "old-requeue", new SparkConf().set("spark.locality.wait", "15s"))
    while (sc.statusTracker.getExecutorInfos.length < 3) Thread.sleep(100)

    // Marker files order the tasks, which run in other processes.
    val markers = Files.createTempDirectory("old-requeue").toFile
    val signal = (name: String) => new File(markers, name).createNewFile()
    val happened = (name: String) => new File(markers, name).exists
    val await = (name: String) => while (!happened(name)) Thread.sleep(50)

    // Each row names the executor that holds it: first 0, and after the fetch failure 1.
    val rows = sc.parallelize(0 until 2, 1).map(key => (key, SparkEnv.get.blockManager.blockManagerId))
    val input = new On(rows, () => if (happened("zombie started")) "1" else "0").partitionBy(new HashPartitioner(2))
    val shuffle = input.dependencies.head.asInstanceOf[ShuffleDependency[_, _, _]].shuffleId

    val job = new On(input, () => "0").map { case (partition, holder) =>
      (TaskContext.get().stageAttemptNumber(), partition) match {
        case (0, 0) => // Ends attempt 0. From now on, that attempt's successes on executor 0 are "possibly bogus".
          await("zombie started")
          throw new FetchFailedException(holder, shuffle, 0L, 0, partition, "injected")
        case (1, 0) => // The first event in the DAG scheduler's queue: a success.
          signal("retry started")
          await("DAG scheduler busy")
        case (0, 1) => // The second: the zombie's success, which will end attempt 1 and start attempt 2.
          signal("zombie started")
          await("last copy started")
        case (1, 1) => // The third: the executor dies, so attempt 1 requeues partition 0.
          signal("last copy started")
          Thread.sleep(3000)
          signal("executor died")
          Runtime.getRuntime.halt(137)
        case _ =>
      }
      (partition, partition)
    }.partitionBy(new HashPartitioner(1)).countAsync()

    // A second job holds the other executor's cores, so that attempt 1 cannot launch the requeued task.
    await("retry started")
    new On(sc.parallelize(0 until 2, 2), () => "1").foreachAsync { core =>
      signal(s"core $core taken")
      await("executor died")
      Thread.sleep(5000)
    }
    Seq(0, 1).foreach(core => await(s"core $core taken"))

    // A third job's preferred locations are slow to find, which keeps the DAG scheduler's thread busy.
    val slowLookup = () => { signal("DAG scheduler busy"); await("executor died"); Thread.sleep(1000); "1" }
    new On(sc.parallelize(Seq(0), 1), slowLookup).countAsync()

    await("executor died")
    val running = () => sc.statusTracker.getExecutorInfos.map(_.numRunningTasks).sum
    println(Try(Await.ready(job, 75.seconds)).fold(_ => s"HUNG with ${running()} tasks running", _.value.get))
    sc.stop()
  }
}
