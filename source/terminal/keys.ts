import {EventEmitter} from 'node:events';
import {emitKeypressEvents, type Key as Keypress} from 'node:readline';
import {StringDecoder} from 'node:string_decoder';
import {stripVTControlCharacters} from 'node:util';

/**
 * `name` is a printable character, 'space', a word such as 'pageup', 'shift-tab' or 'ctrl-u', or 'paste'.
 * `text` is what it types.
 */
export type Key = {name: string; text?: string};

const esc = '\x1B';
const pasteStart = `${esc}[200~`;
const pasteEnd = `${esc}[201~`;
const ctrlC = '\x03';
/** Milliseconds that the start of a sequence waits for the rest, before it counts as keys of its own. */
const escapeTimeout = 50;
const unfinishedSequence = /\x1B[[O]?$/;
/** An ESC that starts no sequence. readline reads it as Alt, but over SSH it is Escape that came with the next key. */
const escapeKey = /\x1B(?![[O].)/s;

/** Reports every key in the input's 'data' events, in order, until the returned function is called. */
export function readKeys(input: NodeJS.EventEmitter, onKey: (key: Key) => void): () => void {
	const utf8 = new StringDecoder();
	const decoder = new EventEmitter();
	let unfinished = '';
	let timer: NodeJS.Timeout | undefined;
	let pasted: string | undefined;

	function onKeypress(_text: unknown, keypress: Keypress) {
		const {sequence} = keypress;
		// Ctrl-C gets out of a paste whose end marker was lost.
		if (sequence === ctrlC) pasted = undefined;
		if (sequence === pasteStart) {
			pasted = '';
		} else if (pasted === undefined) {
			const key = keyOf(keypress);
			if (key) onKey(key);
		} else if (sequence === pasteEnd) {
			const text = asOneLine(pasted);
			pasted = undefined;
			onKey({name: 'paste', text});
		} else {
			pasted += sequence;
		}
	}

	function decode(text: string) {
		for (const [index, piece] of text.split(escapeKey).entries()) {
			if (index > 0) decoder.emit('keypress', undefined, {name: 'escape', sequence: esc});
			decoder.emit('data', piece);
		}
	}

	function giveUpWaiting() {
		const text = unfinished;
		unfinished = '';
		decode(text);
	}

	function onData(chunk: string | Buffer) {
		clearTimeout(timer);
		const text = unfinished + utf8.write(chunk);
		unfinished = unfinishedSequence.exec(text)?.[0] ?? '';
		decode(text.slice(0, text.length - unfinished.length));
		if (unfinished && pasted === undefined) timer = setTimeout(giveUpWaiting, escapeTimeout);
	}

	emitKeypressEvents(decoder.on('keypress', onKeypress) as NodeJS.ReadableStream);
	input.on('data', onData);
	return () => {
		clearTimeout(timer);
		input.off('data', onData);
		decoder.removeAllListeners();
	};
}

function keyOf({sequence = '', name, ctrl, shift}: Keypress): Key | undefined {
	if (sequence === ' ') return {name: 'space', text: ' '};
	if (!/[\0-\x1F\x7F-\x9F]/.test(sequence)) return {name: sequence, text: sequence};
	// readline names a sequence that it does not know 'undefined'.
	if (!name || name === 'undefined' || sequence === pasteEnd) return undefined;
	return {name: `${ctrl ? 'ctrl-' : ''}${shift ? 'shift-' : ''}${name === 'return' ? 'enter' : name}`};
}

function asOneLine(text: string): string {
	return stripVTControlCharacters(text).replace(/[\0-\x1F\x7F-\x9F]+/g, ' ');
}
