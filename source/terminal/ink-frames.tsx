import {EventEmitter} from 'node:events';
import {type Instance, render} from 'ink';
import {Component, type ReactElement, type ReactNode} from 'react';

export type InkFrames = {render(element: ReactElement): void; unmount(): void};

/**
 * Runs Ink without giving it the terminal. In its debug mode Ink hands over each whole frame at once, where it would
 * otherwise throttle, clear the screen for a frame of full height, and draw nothing when `CI` is set.
 */
export function inkFrames(columns: () => number, onFrame: (frame: string) => void): InkFrames {
	const stdout = Object.defineProperties(new EventEmitter(), {
		columns: {get: columns},
		write: {value: onFrame},
	}) as NodeJS.WriteStream;
	const stdin = new EventEmitter() as NodeJS.ReadStream;
	let ink: Instance | undefined;
	return {
		render(element) {
			const tree = <CrashOnError>{element}</CrashOnError>;
			if (ink) ink.rerender(tree);
			else
				ink = render(tree, {
					stdout,
					stdin,
					debug: true,
					patchConsole: false,
					exitOnCtrlC: false,
					isScreenReaderEnabled: false,
				});
		},
		unmount: () => ink?.unmount(),
	};
}

/** Ink would draw a component's error and stop, leaving a dead program that holds the terminal. */
class CrashOnError extends Component<{children: ReactNode}, {hasFailed: boolean}> {
	override state = {hasFailed: false};

	static getDerivedStateFromError() {
		return {hasFailed: true};
	}

	override componentDidCatch(error: unknown) {
		process.nextTick(() => {
			throw error;
		});
	}

	override render() {
		return this.state.hasFailed ? null : this.props.children;
	}
}
