import fc from 'fast-check';
import {expect, it} from 'vitest';
import {Bytes} from '../../source/log/bytes.ts';
import {KeyFinder} from '../../source/parse/calls/key-finder.ts';

const keys = [' tf_rpc=', ' tf_req_id=', ' tf_backend.req_id=', ' http.method=', ' rpc.method='];
const finder = new KeyFinder(
	'=',
	keys.map((key): [string, string] => [key.slice(0, -1), key]),
);

it('finds each key in a range once, as a plain search does', () => {
	const pieces = fc.array(fc.constantFrom(...keys, ' ', 'x', 'tf_', '=', 'method=', ' tf_req', 'abc'));
	fc.assert(
		fc.property(pieces, fc.nat(9), fc.nat(9), (parts, start, cut) => {
			const text = parts.join('');
			const end = Math.max(0, text.length - cut);
			const found: string[] = [];
			finder.find(Bytes.of(text), start, end, {take: (key, after) => found.push(`${key}${after}`)});
			const expected = keys.flatMap(key =>
				Array.from(text.slice(0, end).matchAll(new RegExp(key, 'g')))
					.filter(({index}) => index >= start)
					.map(({index}) => `${key}${index + key.length}`),
			);
			expect(found.sort()).toEqual(expected.sort());
		}),
	);
});
