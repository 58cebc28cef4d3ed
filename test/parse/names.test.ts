import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Bytes} from '../../source/log/bytes.ts';
import {unquote} from '../../source/parse/go-text.ts';
import {NameSpan} from '../../source/parse/walks/name-span.ts';

const textOf = (...pieces: string[]) => fc.array(fc.constantFrom(...pieces)).map(parts => parts.join(''));

test('a name is unquoted in bytes as it is in a string', () => {
	fc.assert(
		fc.property(textOf('a.b[', 'é', '\\"', '\\\\', '\\n', '\\u00e9', '\\'), text => {
			const bytes = Bytes.of(`"${text}"`);
			expect(new NameSpan().select(bytes, 1, bytes.length - 1).unquote().text).toBe(unquote(text));
		}),
	);
});

test('a name is narrowed by the first or the last of some words, and to nothing without them', () => {
	const words = Bytes.of(' for ');
	const span = new NameSpan();
	expect(span.hold('state for a.a["x for y"]').after(words).text).toBe('a.a["x for y"]');
	expect(span.hold('a.a["x for y"] for now').before(words).text).toBe('a.a["x for y"]');
	expect([span.hold('a.a').after(words).text, span.hold('a.a').before(words).text]).toEqual(['', '']);
});
