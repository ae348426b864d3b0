import { SchedulerCrash, type Scheduling, type TaskSetView } from "@stagelab/scheduler";

const notInPool = ({ stage, attempt }: TaskSetView): SchedulerCrash =>
  new SchedulerCrash(
    `every task of stage ${stage.id}.${attempt} was marked as finished while its task set was being ` +
      "created, so the task set tried to leave a pool that it had not joined",
    "NullPointerException",
    "TaskSchedulerImpl.taskSetFinished",
  );

/** Spark 2.4.1 marks a task set in its constructor. If that finishes it, it tries to leave a pool that it has not joined. */
export const markBeforeJoiningPool: Scheduling["preMarking"] = (set, record, joinPool) => {
  for (const partition of set.partitions) if (record.has(partition)) set.mark(partition, "record");
  if (set.isZombie) throw notInPool(set);
  joinPool();
};
