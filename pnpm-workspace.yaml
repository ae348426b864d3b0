packages:
  - packages/*
  - benchmarks
  - benchmarks/peers

# A fresh clone installs itself on the first script it runs.
verifyDepsBeforeRun: install
shellEmulator: true
useStderr: true
updateNotifier: false
ignoredBuiltDependencies:
  - esbuild
