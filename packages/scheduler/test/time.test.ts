import { expect, test } from "vitest";
import { drive, NOTHING, names } from "./drive.js";

const timersIn = (commands) => commands.filter(({ type }) => type === "setTimer");
const onA = () => [{ host: "host-a", executor: "a" }];

test("a far executor is declined until each level's wait is over, and a timer says when to ask again", () => {
  const { send, submit, offer } = drive({ localityWaitMs: 3000 });
  submit(0, { id: 0, partitions: 2, preferredLocations: onA });
  expect(send({ type: "offer", executor: "b", cores: 1 })).toEqual([
    { type: "setTimer", timer: 0, purpose: "localityWait", delayMs: 3000 },
  ]);
  send({ type: "clockAdvanced", now: 5999 });
  expect(send({ type: "timerFired", timer: 0 })).toEqual([{ type: "reviveOffers" }]);
  expect(send({ type: "offer", executor: "b", cores: 1 })).toMatchObject([{ timer: 1, delayMs: 1 }]);
  send({ type: "clockAdvanced", now: 6000 });
  expect(names(offer("b", 1))).toEqual(["0.0:0"]);
});

test("a task set that declines an offer keeps its turn, and the next job gets the core", () => {
  const { submit, offer } = drive({ localityWaitMs: 3000 });
  submit(0, { id: 0, partitions: 1, preferredLocations: onA });
  submit(1, { id: 1, partitions: 2 });
  expect(names(offer("b", 1))).toEqual(["1.0:0"]);
  expect(names(offer("a", 1))).toEqual(["0.0:0"]);
});

test("a straggler gets one copy, on another host, and the loser is killed", () => {
  const { scheduler, send, submit, offer, end, killed } = drive({ speculation: true });
  const checkAt = (now) => {
    send({ type: "clockAdvanced", now });
    return send({ type: "timerFired" });
  };
  submit(0, { id: 0, partitions: 4 });
  const [straggler, ...others] = offer("a");
  checkAt(1000);
  end(others);
  expect(timersIn(checkAt(1500))).toMatchObject([{ purpose: "speculation", delayMs: 100 }]);
  expect(offer("b")).toEqual([]);
  checkAt(1501);
  expect(offer("a")).toEqual([]);
  const copies = offer("b");
  expect(copies).toMatchObject([{ partition: 0, speculative: true }]);
  end(copies);
  expect(killed).toContainEqual(straggler);
  expect(checkAt(1600)).toEqual([]);
  expect(scheduler.retained()).toEqual(NOTHING);
});

test("a map-stage job ends with its outputs, which a later job reads", () => {
  const { send, submit, finish, outcomes } = drive();
  const map = { id: 0, partitions: 2, keepOutputs: true };
  send({ type: "jobSubmitted", job: { id: 0, stages: [map], mapStageOnly: true } });
  expect(names(finish())).toEqual(["0.0:0", "0.0:1"]);
  expect(outcomes.get(0)).toEqual({ kind: "succeeded" });
  submit(1, map, { id: 1, partitions: 1, parents: [0] });
  expect(names(finish())).toEqual(["1.0:0"]);
});
