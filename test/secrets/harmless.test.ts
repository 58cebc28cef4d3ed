import {expect, test} from 'vitest';
import {CHUNK_LENGTH} from '../../source/secrets/mask/chunk.ts';
import {harmless, harmlessLines} from '../../source/secrets/mask/harmless.ts';

test('whole lines are disarmed as any text is, wherever a character stands', () => {
	const characters = [...Array.from({length: 0xa1}, (_, code) => String.fromCharCode(code)), '\u2028', '\u202e', 'ū'];
	for (const character of characters)
		for (const before of [0, 1, 2, 3, 4, 7, CHUNK_LENGTH - 1, CHUNK_LENGTH]) {
			const text = `${'a'.repeat(before)}${character}b`;
			expect(harmlessLines(text)).toBe(harmless(text));
		}
	expect(harmlessLines('a\x07\r\n')).toBe('a\\x07\n');
});
