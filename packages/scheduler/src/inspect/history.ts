import type { MarkSource, Note, OutputLossCause } from "./notes.js";

/** The last time that a partition was marked as finished, was requeued, and lost its output. */
export interface PartitionStory {
  marked?: { readonly attempt: number; readonly source: MarkSource };
  requeued?: { readonly attempt: number; readonly executor: string };
  lost?: { readonly executor: string; readonly cause: OutputLossCause };
}

/** Records what `describeHang` needs. A task that simply succeeds adds nothing, so it stays small in a large job. */
export class History {
  private readonly stories = new Map<number, Map<number, PartitionStory>>();

  /** Pass this as the scheduler's observer. */
  readonly observe = (note: Note): void => {
    if (note.type === "taskMarked") this.open(note).marked = note;
    else if (note.type === "taskRequeued") this.open(note).requeued = note;
    else if (note.type === "outputLost") this.open(note).lost = note;
  };

  storyOf(stage: number, partition: number): Readonly<PartitionStory> {
    return this.stories.get(stage)?.get(partition) ?? {};
  }

  private open({ stage, partition }: { stage: number; partition: number }): PartitionStory {
    const ofStage = this.stories.get(stage) ?? new Map<number, PartitionStory>();
    const story = ofStage.get(partition) ?? {};
    this.stories.set(stage, ofStage.set(partition, story));
    return story;
  }
}
