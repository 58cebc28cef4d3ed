let hasCollected = false;

/** Until its first full collection V8 does not know how little is alive, and lets browsing pile up 70 MB of garbage. */
export async function collectOnce(): Promise<void> {
	if (hasCollected) return;
	hasCollected = true;
	const [v8, vm] = await Promise.all([import('node:v8'), import('node:vm')]);
	v8.setFlagsFromString('--expose-gc');
	vm.runInNewContext('gc')();
}
