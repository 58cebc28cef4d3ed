/**
 * Turns any number of requests into one `draw`, once the input that is waiting has been handled.
 * Writes to a terminal block, so the keys that pile up behind a slow link also give one frame.
 */
export function coalesce(draw: () => void): () => void {
	let isPending = false;
	return () => {
		if (isPending) return;
		isPending = true;
		setImmediate(() => {
			isPending = false;
			draw();
		});
	};
}
