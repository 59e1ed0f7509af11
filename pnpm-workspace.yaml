packages: [core, sdk, operators, client, runner, prisma, engine, worker, server, ui, vscode-extension, cli, test, bench]

# None of these needs its install script, and Prisma's would download an engine that Zonda does not use.
allowBuilds:
  "@prisma/engines": false
  prisma: false
  esbuild: false
  msgpackr-extract: false
  "@vscode/vsce-sign": false
  cpu-features: false
  keytar: false
  oracledb: false
  protobufjs: false
  ssh2: false
