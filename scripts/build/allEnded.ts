/**
 * `Promise.all`, except that a failure waits for the rest. A bundler that is still writing would make the
 * removal of the build's folder fail, and that error would hide the real one.
 */
export async function allEnded<Value>(work: ReadonlyArray<Value | Promise<Value>>): Promise<Value[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
