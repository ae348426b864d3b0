// One line a fault. The order is of no account.
export { default as failedCopy } from "./failed-copy/fault.js";
export { default as ignoredAbort } from "./ignored-abort/fault.js";
export { default as lateNotice } from "./late-notice/fault.js";
export { default as oldRequeue } from "./old-requeue/fault.js";
export { default as spark13279 } from "./spark-13279/fault.js";
export { default as spark13369 } from "./spark-13369/fault.js";
export { default as spark13793 } from "./spark-13793/fault.js";
export { default as spark25250 } from "./spark-25250/fault.js";
export { default as spark25773 } from "./spark-25773/fault.js";
export { default as spark26755 } from "./spark-26755/fault.js";
export { default as spark30325 } from "./spark-30325/fault.js";
export { default as spark30388 } from "./spark-30388/fault.js";
export { default as spark32003 } from "./spark-32003/fault.js";
export { default as spark37300 } from "./spark-37300/fault.js";
export { default as spark37580 } from "./spark-37580/fault.js";
export { default as spark50648 } from "./spark-50648/fault.js";
export { default as spark56235 } from "./spark-56235/fault.js";
