// Node loads this before the program. It makes each write wait until it is done, as a write to a
// file does. Node would otherwise queue what a full pipe cannot take, and lose it at process.exit.
for (const stream of [process.stdout, process.stderr]) {
  if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
}
