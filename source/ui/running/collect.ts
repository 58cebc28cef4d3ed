import {collectGarbage} from '../../log/heap.ts';

let hasCollected = false;

/** Until its first full collection V8 does not know how little is alive, and lets browsing pile up 70 MB of garbage. */
export function collectOnce(): void {
	if (!hasCollected) collectGarbage();
	hasCollected = true;
}
