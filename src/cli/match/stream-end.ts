/** The end of a pipe, which can't be read backwards: whole chunks that hold at least its last `maxBytes`. */
export async function readStreamEnd(
  stream: AsyncIterable<Buffer>,
  maxBytes: number,
): Promise<{ bytes: Buffer; size: number }> {
  const chunks: Buffer[] = [];
  let size = 0;
  let kept = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    kept += chunk.length;
    while (chunks[0] && kept - chunks[0].length >= maxBytes) {
      kept -= chunks[0].length;
      chunks.shift();
    }
  }
  return { bytes: Buffer.concat(chunks), size };
}
