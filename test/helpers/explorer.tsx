import {stripVTControlCharacters} from 'node:util';
import {render} from 'ink-testing-library';
import {onTestFinished} from 'vitest';
import type {Trace} from '../../source/store/trace.ts';
import {readKeys} from '../../source/terminal/keys.ts';
import {App} from '../../source/ui/drawing/app.tsx';
import {Session} from '../../source/ui/session.ts';
import type {Effect} from '../../source/ui/state.ts';

export const key = {
	enter: '\r',
	tab: '\t',
	shiftTab: '\x1B[Z',
	up: '\x1B[A',
	down: '\x1B[B',
	right: '\x1B[C',
	left: '\x1B[D',
	home: '\x1B[H',
	end: '\x1B[F',
	pageUp: '\x1B[5~',
	pageDown: '\x1B[6~',
	backspace: '\x7F',
};

type Options = {columns?: number; rows?: number; unicode?: boolean; colour?: boolean};

/** The explorer under ink-testing-library, which is at most 100 columns wide. */
export function openExplorer(trace: Trace, {columns = 100, rows = 40, unicode = true, colour = true}: Options = {}) {
	const effects: Effect[] = [];
	const host = {
		look: {colour, unicode},
		size: () => ({columns, rows}),
		log: () => ({trace, loading: undefined}),
		perform: (effect: Effect) => void effects.push(effect),
	};
	const session = new Session(host, false);
	const app = render(<App frame={session.frame()} />);
	const stopReading = readKeys(app.stdin, pressed => session.press(pressed));
	onTestFinished(() => {
		stopReading();
		app.unmount();
	});

	function painted(): string {
		let frame = session.frame();
		while (frame.isBusy) frame = session.frame();
		app.rerender(<App frame={frame} />);
		return app.lastFrame() ?? '';
	}

	const explorer = {
		effects,
		painted,
		/** Each argument arrives as one chunk. */
		press(...chunks: string[]) {
			for (const chunk of chunks) app.stdin.write(chunk);
			return explorer;
		},
		escape() {
			session.press({name: 'escape'});
			return explorer;
		},
		screen: () => stripVTControlCharacters(painted()),
		/** The highlighted row of the pane that has the focus. */
		selected: () =>
			Array.from(painted().matchAll(/\x1B\[7m(.*?)\x1B\[27m/g), ([, text]) => stripVTControlCharacters(text!))
				.join('')
				.replace(/\s+/g, ' ')
				.trim(),
		copied: () => effects.flatMap(effect => (effect.kind === 'copy' ? effect.text : [])).at(-1),
	};
	return explorer;
}
