import {EventEmitter} from 'node:events';
import {emitKeypressEvents, type Interface, type Key as Keypress} from 'node:readline';
import {StringDecoder} from 'node:string_decoder';
import {stripVTControlCharacters} from 'node:util';

/** `name` is a printable character, 'space', a word such as 'pageup', 'shift-tab' or 'ctrl-u', or 'paste'. `text` is what it types. */
export type Key = {name: string; text?: string};

const esc = '\x1B';
const pasteStart = `${esc}[200~`;
const pasteEnd = `${esc}[201~`;
const ctrlC = '\x03';
/** Milliseconds that a lone ESC waits for the rest of a sequence before it is the Escape key. */
const escapeCodeTimeout = 50;

/** Reports every key in the input's 'data' events, in order, until the returned function is called. */
export function readKeys(input: NodeJS.EventEmitter, onKey: (key: Key) => void): () => void {
	const utf8 = new StringDecoder();
	const decoder = new EventEmitter();
	let pasted: string | undefined;

	decoder.on('keypress', (_text: unknown, keypress: Keypress) => {
		const sequence = keypress.sequence ?? '';
		// Ctrl-C gets out of a paste whose end marker was lost.
		if (sequence === ctrlC) pasted = undefined;
		if (pasted === undefined) {
			if (sequence.endsWith(pasteStart)) pasted = '';
			for (const key of keysOf(keypress)) onKey(key);
		} else if (sequence.endsWith(pasteEnd)) {
			const text = asOneLine(pasted);
			pasted = undefined;
			onKey({name: 'paste', text});
		} else {
			pasted += sequence;
		}
	});
	emitKeypressEvents(decoder as NodeJS.ReadableStream, {escapeCodeTimeout} as unknown as Interface);

	function onData(chunk: string | Buffer) {
		const pieces = utf8.write(chunk).split(/(?=\x1B)/);
		for (const [index, piece] of pieces.entries()) {
			// An ESC before another starts no sequence, and readline loses its place in a run of three.
			if (piece === esc && index < pieces.length - 1) decoder.emit('keypress', undefined, {sequence: esc});
			else decoder.emit('data', piece);
		}
	}

	input.on('data', onData);
	return () => {
		input.off('data', onData);
		decoder.removeAllListeners();
	};
}

/** readline reads ESC before a key as Alt. Over SSH it is more likely Escape, delivered together with the next key. */
function keysOf(keypress: Keypress): Key[] {
	const [, escapes = '', rest = ''] = /^(\x1B*?)(\x1B[[O].+|[^\x1B].*|)$/s.exec(keypress.sequence ?? '') ?? [];
	const keys: Key[] = Array.from(escapes, () => ({name: 'escape'}));
	const key = rest ? keyOf(rest, keypress) : undefined;
	return key ? [...keys, key] : keys;
}

function keyOf(sequence: string, {name, ctrl, shift}: Keypress): Key | undefined {
	if (sequence === ' ') return {name: 'space', text: ' '};
	if (!/[\0-\x1F\x7F-\x9F]/.test(sequence)) return {name: sequence, text: sequence};
	// readline names a sequence that it does not know 'undefined'.
	if (!name || name === 'undefined' || name.startsWith('paste-')) return undefined;
	return {name: `${ctrl ? 'ctrl-' : ''}${shift ? 'shift-' : ''}${name === 'return' ? 'enter' : name}`};
}

function asOneLine(text: string): string {
	return stripVTControlCharacters(text).replace(/[\0-\x1F\x7F-\x9F]+/g, ' ');
}
