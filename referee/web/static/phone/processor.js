// Reads a track's frames or sound as they were captured, in browsers that can.

export const canProcess = "MediaStreamTrackProcessor" in window;

// Up to `maxBufferSize` items wait while the page is busy. Each is closed after `take`.
export async function process(track, maxBufferSize, take, signal) {
  const { readable } = new window.MediaStreamTrackProcessor({ track, maxBufferSize });
  const write = (item) => {
    try {
      take(item);
    } finally {
      item.close();
    }
  };
  await readable.pipeTo(new WritableStream({ write }), { signal }).catch((error) => {
    if (!signal.aborted) throw error;
  });
}
