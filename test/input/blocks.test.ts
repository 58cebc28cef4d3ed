import {closeSync, openSync} from 'node:fs';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Bytes} from '../../source/log/bytes.ts';
import {Blocks} from '../../source/log/input/blocks.ts';
import {tempFile} from '../helpers/logs.ts';

const pieces = [
	'\x1B[0m',
	'\x1B[1;32m',
	'\x1B[m',
	'\x1B[2K',
	'\x1B(B',
	'\x1B',
	'[',
	'1',
	'm',
	'│',
	'\n',
	'x'.repeat(40),
];

test('the pass sees the same text, less its colours, as a later reader', () => {
	fc.assert(
		fc.property(fc.array(fc.constantFrom(...pieces), {maxLength: 30}), parts => {
			const fd = openSync(tempFile(`${parts.join('')}\n`), 'r');
			const blocks = new Blocks(fd);
			let seen = '';
			blocks.next(bytes => {
				seen = bytes.text(0, bytes.length);
				return 1;
			}, true);
			expect(seen).toBe(blocks.textOf(0));
			closeSync(fd);
		}),
	);
});

test('a word ends at the first space or control character, whatever bytes stand before it', () => {
	fc.assert(
		fc.property(fc.array(fc.constantFrom('a', '!', '~', 'é', '日', 'tf_req_id', ' ', '\t', '\n')), parts => {
			const text = parts.join('');
			const bytes = Bytes.of(text);
			expect(bytes.text(0, bytes.wordEnd(0, bytes.length))).toBe(text.split(/\s/)[0]);
		}),
	);
});
