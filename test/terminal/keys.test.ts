import {EventEmitter} from 'node:events';
import {expect, test, vi} from 'vitest';
import {type Key, readKeys} from '../../source/terminal/keys.ts';

function send(...chunks: (string | Buffer)[]) {
	const input = new EventEmitter();
	const keys: Key[] = [];
	const stop = readKeys(input, key => keys.push(key));
	for (const chunk of chunks) input.emit('data', chunk);
	return {input, keys, stop, names: () => keys.map(key => key.name).join(' ')};
}

test.each([
	['jjY/ [é😀', 'j j Y / space [ é 😀'],
	['a\r\n\t\x1B[Z\x7F\b\x1B[3~', 'a enter enter tab shift-tab backspace backspace delete'],
	['\x1B[A\x1B[B\x1BOC\x1BOD\x1B[5~\x1B[6~', 'up down right left pageup pagedown'],
	['\x1B[H\x1B[1~\x1BOH\x1B[F\x1B[4~\x1BOF', 'home home home end end end'],
	['\x15\x03\x1A\x1B[1;5A', 'ctrl-u ctrl-c ctrl-z ctrl-up'],
	['\x1Bq\x1BY\x1B/\x1B\r\x1B\x03', 'escape q escape Y escape / escape enter escape ctrl-c'],
	['\x1B\x1B\x1B\x1B[Aj', 'escape escape escape up j'],
	['a\x1B[99~b\x1B[201~', 'a b'],
])('%j gives %s', (chunk, names) => {
	expect(send(chunk).names()).toBe(names);
});

test('only printable keys have text', () => {
	expect(send('Y \r').keys).toEqual([{name: 'Y', text: 'Y'}, {name: 'space', text: ' '}, {name: 'enter'}]);
});

test('sequences and characters can be split at any byte', () => {
	const bytes = [...Buffer.from('\x1B[B日\x1B\x1B[6~\x1B[200~é\x1B[201~')].map(byte => Buffer.of(byte));
	expect(send(...bytes).names()).toBe('down 日 escape pagedown paste');
});

test.each([
	['\x1B', 'escape'],
	['j\x1B\x1B', 'j escape escape'],
	['\x1B[', 'escape ['],
])('%j needs no further key', async (chunk, expected) => {
	const {names} = send(chunk);
	await vi.waitFor(() => expect(names()).toBe(expected));
});

test('a paste is one key with one line of harmless text', () => {
	const {keys} = send('\x1B[200~aws_vpc\r\n', '\x1B[31mq\x1B[201~j');
	expect(keys).toEqual([
		{name: 'paste', text: 'aws_vpc q'},
		{name: 'j', text: 'j'},
	]);
});

test('Ctrl-C ends a paste that has no end', () => {
	expect(send('\x1B[200~abc\x03j').names()).toBe('ctrl-c j');
});

test('stops when told', () => {
	const {input, stop, names} = send('a');
	stop();
	input.emit('data', 'b');
	expect(names()).toBe('a');
});
