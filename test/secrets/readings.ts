/** A text as it is, unwrapped, and with up to two layers of percent-encoding, byte lists and base64 taken off. */
function readingsOf(text: string, layers: number): string[] {
	const plain = text.replace(/%([\dA-F]{2})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
	if (layers === 0) return [plain];
	const lists = (plain.match(/(?:0x[\da-f]{1,2},? ?){8,}/g) ?? []).map(list =>
		Buffer.from(list.split(',').map(Number)),
	);
	const words = [...new Set(plain.match(/[A-Za-z\d+/]{16,}/g))];
	const decoded = words.flatMap(word => [0, 1, 2, 3].map(skipped => Buffer.from(word.slice(skipped), 'base64')));
	const inner = [...lists, ...decoded].map(bytes => bytes.toString('latin1')).join('\n');
	return [plain, plain.replace(/\n(?:│ )?/g, ''), ...readingsOf(inner, layers - 1)];
}

/** The secrets that a stranger could read out of a text. */
export function leaksIn(text: string, secrets: readonly string[]): string[] {
	const readings = readingsOf(text, 2);
	return secrets.filter(secret => readings.some(reading => reading.includes(secret)));
}
