import {stripVTControlCharacters} from 'node:util';
import {Box} from 'ink';
import {render} from 'ink-testing-library';
import {onTestFinished} from 'vitest';
import type {Trace} from '../../source/store/trace.ts';
import {readKeys} from '../../source/terminal/keys.ts';
import {toCells} from '../../source/terminal/styled-cells.ts';
import {App} from '../../source/ui/drawing/app.tsx';
import {type Host, Session} from '../../source/ui/running/session.ts';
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

const underline = '4';
const inverse = '7';

function cellsIn(painted: string, style: string): string {
	return toCells(painted)
		.flatMap(({value, styles}) => (styles.includes(style) ? value : []))
		.join('');
}

type Options = {columns?: number; rows?: number; unicode?: boolean; colour?: boolean};

/** The explorer under ink-testing-library. */
export function openExplorer(trace: Trace, {columns = 100, rows = 40, unicode = true, colour = true}: Options = {}) {
	const effects: Effect[] = [];
	/** A test may change this, to play a log that is being read. */
	const log: ReturnType<Host['log']> = {trace, loading: undefined};
	let onRedraw = () => {};
	const host: Host = {
		look: {colour, unicode},
		size: () => ({columns, rows}),
		log: () => log,
		perform: effect => void effects.push(effect),
		redraw: () => onRedraw(),
	};
	const session = new Session(host, false);
	const app = render(<Box />);
	// The library's own terminal is always 100 columns wide.
	Object.defineProperty(app.stdout, 'columns', {value: columns});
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
		log,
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
		/** The next frame alone, even if a pane has more work to do. */
		glimpse: () =>
			stripVTControlCharacters(
				session
					.frame()
					.bands.flat()
					.flatMap(({lines}) => lines)
					.join('\n'),
			),
		/** The text of the pane whose title starts so. */
		pane(title: string) {
			const panes = session.frame().bands.flat();
			const texts = panes.map(({lines}) => stripVTControlCharacters(lines.join('\n')));
			return texts.find(text => text.startsWith(`╭ ${title}`)) ?? '';
		},
		/** The highlighted row of the pane that has the focus. */
		selected: () => cellsIn(painted(), inverse).replace(/\s+/g, ' ').trim(),
		underlined: () => cellsIn(painted(), underline),
		/** Presses keys that start slow work, and waits for its end. */
		async pressAndWait(keys: string) {
			const done = new Promise<void>(resolve => {
				onRedraw = resolve;
			});
			app.stdin.write(keys);
			await done;
			return explorer;
		},
		copied: () => effects.flatMap(effect => (effect.kind === 'copy' ? effect.text : [])).at(-1),
	};
	return explorer;
}
