import {closeSync, openSync} from 'node:fs';
import {ReadStream} from 'node:tty';
import type {ReactElement} from 'react';
import {onExit} from 'signal-exit';
import {diffFrames, type Size} from './frame-diff.ts';
import {inkFrames} from './ink-frames.tsx';
import {type Key, readKeys} from './keys.ts';

export {coalesce} from './coalesce.ts';

export type Screen = {
	size(): Size;
	onResize(listener: () => void): void;
	/** Every key but Ctrl-Z, which suspends. */
	onKey(listener: (key: Key) => void): void;
	/** Renders through Ink and sends the cells that changed, before it returns. */
	show(element: ReactElement): void;
	/** Sends control sequences that draw nothing, such as a clipboard's. */
	write(raw: string): void;
	/** Prints text on the normal screen, where the mouse can select it, until any key. */
	showPlain(text: string, onDone: () => void): void;
	/** Gives the terminal to another program until `use` is done. It gets a descriptor to read keys from. */
	lend(use: (terminal: number) => Promise<unknown>): Promise<void>;
	/** Restores the terminal. After it the other methods do nothing. */
	close(): void;
};

// Alternate screen, no cursor, no wrapping at the right edge, marked pastes.
const enterFullScreen = '\x1B[?1049h\x1B[?25l\x1B[?7l\x1B[?2004h';
// Erases first, for terminals with no alternate screen, such as a default GNU screen.
const leaveFullScreen = '\x1B[m\x1B[H\x1B[J\x1B[?2004l\x1B[?7h\x1B[?25h\x1B[?1049l';
const inOneUpdate = (output: string) => `\x1B[?2026h${output}\x1B[?2026l`;
const wholeProcessGroup = 0;
const standardInput = 0;

/** Standard input may be the log, and then keys come from the terminal itself. */
const openTerminal = () => (process.stdin.isTTY ? standardInput : openSync('/dev/tty', 'r+'));

type Keyboard = {setRawMode(isRaw: boolean): void; close(): void};

function openKeyboard(onKey: (key: Key) => void, onHangUp: () => void): Keyboard {
	const input = process.stdin.isTTY ? process.stdin : new ReadStream(openTerminal());
	const stopReading = readKeys(input, onKey);
	input.on('end', onHangUp).on('error', onHangUp).resume();
	return {
		setRawMode: isRaw => input.setRawMode(isRaw),
		close() {
			stopReading();
			input.off('end', onHangUp);
			// Standard input cannot be opened again.
			if (input === process.stdin) input.pause();
			else input.destroy();
		},
	};
}

/** Takes over the terminal on standard output until `close`, a fatal signal or a crash. */
export function openScreen(): Screen {
	const output = process.stdout;
	let keyboard: Keyboard | undefined;
	const keyListeners: ((key: Key) => void)[] = [];
	const resizeListeners: (() => void)[] = [];
	let isOpen = true;
	let isFullScreen = false;
	let frame: string[] = [];
	/** The rows on the terminal, where they are known. */
	let shown: string[] | undefined;
	let afterPlain: (() => void) | undefined;

	const size = () => ({columns: output.columns || 80, rows: output.rows || 24});
	const ink = inkFrames(
		() => size().columns,
		text => {
			frame = text.split('\n');
			drawFrame();
		},
	);

	function drawFrame() {
		if (!isFullScreen) return;
		const changes = diffFrames(shown, frame, size());
		shown = frame;
		if (changes) output.write(inOneUpdate(changes));
	}

	function setFullScreen(wanted: boolean) {
		if (wanted === isFullScreen) return;
		isFullScreen = wanted;
		shown = undefined;
		output.write(wanted ? enterFullScreen : leaveFullScreen);
		if (frame.length > 0) drawFrame();
	}

	function takeTerminal() {
		// Raw mode comes first: in a background job it stops the process before anything is drawn over the shell.
		keyboard?.setRawMode(true);
		setFullScreen(!afterPlain);
		process.on('SIGTSTP', onStopSignal);
	}

	function releaseTerminal() {
		process.off('SIGTSTP', onStopSignal);
		setFullScreen(false);
		keyboard?.setRawMode(false);
	}

	function suspend(target: number) {
		releaseTerminal();
		// Returns once the job is continued, or at once where no shell could continue it, as under `ssh -t host command`.
		process.kill(target, 'SIGTSTP');
		takeTerminal();
		// A stopped job is not told of a resize.
		process.kill(process.pid, 'SIGWINCH');
	}

	function onStopSignal() {
		suspend(process.pid);
	}

	function handleKey(key: Key) {
		if (afterPlain) {
			const onDone = afterPlain;
			afterPlain = undefined;
			setFullScreen(true);
			onDone();
		} else if (key.name === 'ctrl-z') {
			// As the terminal itself would: a shell takes over only when every process of a pipeline has stopped.
			suspend(wholeProcessGroup);
		} else {
			for (const listener of keyListeners) listener(key);
		}
	}

	function handleResize() {
		shown = undefined;
		for (const listener of resizeListeners) listener();
	}

	/** A dropped connection can show as a failed read or write before, or without, its signal. */
	function hangUp() {
		if (isOpen) process.kill(process.pid, 'SIGHUP');
	}

	function close() {
		if (!isOpen) return;
		isOpen = false;
		stopWatchingSignals();
		process.off('exit', close);
		output.off('resize', handleResize);
		releaseTerminal();
		keyboard?.close();
		ink.unmount();
	}

	async function lend(use: (terminal: number) => Promise<unknown>) {
		if (!isOpen || !keyboard) return;
		const terminal = openTerminal();
		// With the terminal out of raw mode, a Ctrl-C that is meant for the other program comes here too.
		const ignore = () => {};
		process.on('SIGINT', ignore);
		releaseTerminal();
		keyboard.close();
		keyboard = undefined;
		try {
			await use(terminal);
		} finally {
			process.off('SIGINT', ignore);
			if (terminal !== standardInput) closeSync(terminal);
			if (isOpen) {
				keyboard = openKeyboard(handleKey, hangUp);
				takeTerminal();
			}
		}
	}

	keyboard = openKeyboard(handleKey, hangUp);
	const stopWatchingSignals = onExit(close);
	// Ink's older copy of signal-exit hides this event from ours. It also comes before an uncaught exception is printed.
	process.on('exit', close);
	output.on('resize', handleResize).on('error', hangUp);
	takeTerminal();

	return {
		size,
		close,
		lend,
		onKey: listener => keyListeners.push(listener),
		onResize: listener => resizeListeners.push(listener),
		show(element) {
			if (!isOpen) return;
			ink.render(element);
			// Ink gives no frame for a tree that has not changed.
			if (!shown) drawFrame();
		},
		write(raw) {
			if (!isOpen) return;
			output.write(raw);
			// A terminal that does not know a sequence may print part of it, so the next frame covers everything.
			shown = undefined;
		},
		showPlain(text, onDone) {
			if (!isOpen) return;
			afterPlain = onDone;
			setFullScreen(false);
			output.write(`\n${text.trimEnd()}\n\nSelect the text above to copy it, then press any key.\n`);
		},
	};
}
