// A stage that starts at attempt 1 passes the guard on maxChecksumMismatchedId too.
// @needs recreated-stage
