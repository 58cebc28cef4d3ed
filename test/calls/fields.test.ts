import fc from 'fast-check';
import {expect, test} from 'vitest';
import {fieldPicker, fieldsOf, keysIn} from '../../source/parse/calls/fields.ts';

const keys = ['tf_rpc', 'rpc', 'http.url', 'url', 'http.request.body'];
const pick = fieldPicker(keys);

test('a picker gives what asking for each key gives', () => {
	const piece = fc.constantFrom(...keys, ' ', '=', '="', '"', '\\"', '=\n', '  | ', '\n', 'word', ' other=');
	const property = fc.property(fc.array(piece, {maxLength: 40, size: 'max'}), pieces => {
		const text = pieces.join('');
		expect(pick({text, json: undefined})).toEqual(keys.map(fieldsOf(text, undefined)));
	});
	fc.assert(property, {seed: 3, numRuns: 3000});
});

test.each([
	': http.request.body="<a b="c" url="hidden" version="1"/>" tf_rpc=Read',
	':\n  http.request.body=\n  | url=hidden Version=1\n   tf_rpc=Read',
])('text in a value is no field: %j', text => {
	expect(keysIn(text, undefined)).toEqual(['http.request.body', 'tf_rpc']);
	expect(pick({text, json: undefined})).toEqual(['Read', undefined, undefined, undefined, expect.any(String)]);
});
