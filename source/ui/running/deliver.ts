import {reasonOf} from '../../log/input-error.ts';
import {bad, dim, good, spans, warn} from '../../present/row.ts';
import {size} from '../../present/words.ts';
import type {Line} from '../../terminal/cells.ts';
import {sendToClipboard} from '../../terminal/clipboard.ts';
import type {Screen} from '../../terminal/screen.ts';
import {saveAsNew} from './save.ts';

const sizeOf = (text: string) => size(Buffer.byteLength(text));

export function copy(text: string, screen: Screen): Line {
	const {advice} = sendToClipboard(text, screen.write);
	return advice
		? spans(good(`Sent ${sizeOf(text)}`), dim('; V shows it. '), warn(advice))
		: spans(good(`Sent ${sizeOf(text)} to your terminal's clipboard.`), dim(' Not there? V shows it to select.'));
}

export function save(name: string, text: string): Line {
	try {
		return spans(good(`Saved ${sizeOf(text)} to `), saveAsNew(name, text));
	} catch (error) {
		return spans(bad(`Cannot save ${name}: ${reasonOf(error)}.`), dim(' V shows the text.'));
	}
}
