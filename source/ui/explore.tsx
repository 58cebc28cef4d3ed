import '../terminal/no-devtools.ts';
import {Follower} from '../follow.ts';
import type {LogFile} from '../log/input/log-file.ts';
import type {Reading} from '../open.ts';
import {warn} from '../present/row.ts';
import {lookOf} from '../terminal/paint.ts';
import {coalesce, openScreen} from '../terminal/screen.ts';
import {App} from './drawing/app.tsx';
import {copy, save} from './running/deliver.ts';
import {edit} from './running/editor.ts';
import {Idler} from './running/idle.ts';
import {LoadProgress} from './running/progress.ts';
import {type Host, Session} from './running/session.ts';
import {whenIdle} from './running/warm-up.ts';

/** While the log changes, frames are this many milliseconds apart or more, and take at most a sixth of the time. */
const calmestRedraw = 100;
const restPerFrame = 5;

/** Runs the explorer until the user quits. If a pipe is still open then, its reading is returned, to be finished. */
export async function explore(file: LogFile, isRevealing: boolean): Promise<Reading | undefined> {
	const follower = new Follower(file);
	if (!follower.error) await run(follower, isRevealing);
	follower.stop();
	const {spool} = file;
	const isPipeOpen = spool?.isPipe && spool.isFilling;
	if (isPipeOpen)
		console.error(
			'tftrace: Still reading the pipe, since closing it would kill Terraform in mid-run.',
			'The summary follows when it ends.',
		);
	if (follower.error) {
		if (isPipeOpen) await spool.finished;
		throw follower.error;
	}
	// Unpacking the rest of a gzip file would keep the process alive for nothing.
	if (spool?.isFilling && !isPipeOpen) process.exit(0);
	return isPipeOpen ? follower.reading : undefined;
}

function run(follower: Follower, isRevealing: boolean): Promise<void> {
	return new Promise(resolve => {
		const screen = openScreen();
		const progress = new LoadProgress(follower);
		const idler = new Idler();
		let isOpen = true;
		let hasChanged = true;
		let timer: NodeJS.Timeout | undefined;
		let nextRedraw = 0;

		function quit() {
			isOpen = false;
			clearTimeout(timer);
			idler.start(undefined);
			screen.close();
			resolve();
		}

		const perform: Host['perform'] = effect => {
			if (effect.kind === 'copy') return copy(effect.text, screen);
			if (effect.kind === 'save') return save(effect.name, effect.text);
			if (effect.kind === 'show') screen.showPlain(effect.text, redraw);
			if (effect.kind === 'quit') quit();
			if (effect.kind === 'edit')
				void edit(effect.source, screen).then(trouble => session.tell(trouble ? [warn(trouble)] : undefined));
			return undefined;
		};

		const finishOpening = coalesce(() => {
			if (!isOpen || !progress.advance()) return;
			if (progress.isReady) redraw();
			else finishOpening();
		});

		function draw() {
			if (!isOpen) return;
			const started = Date.now();
			const frame = session.frame();
			screen.show(<App frame={frame} />);
			nextRedraw = Date.now() + Math.max(calmestRedraw, (Date.now() - started) * restPerFrame);
			if (frame.isBusy) redraw();
			if (!progress.isReady) {
				finishOpening();
				redrawCalmly();
			} else if (hasChanged) {
				hasChanged = false;
				idler.start(whenIdle(follower.reading.trace, view => session.rehearse(view)));
			}
		}

		const redraw = coalesce(draw);

		function redrawCalmly() {
			if (timer || !isOpen) return;
			const wake = () => {
				timer = undefined;
				redraw();
			};
			timer = setTimeout(wake, Math.max(0, nextRedraw - Date.now()));
		}

		const session = new Session(
			{look: lookOf(process.env), size: screen.size, log: progress.log, perform, redraw},
			isRevealing,
		);
		follower.onChange = () => {
			if (follower.error) return quit();
			hasChanged = true;
			idler.start(undefined);
			finishOpening();
			redrawCalmly();
		};
		screen.onResize(redraw);
		screen.onKey(key => {
			if (isOpen) session.press(key);
			redraw();
			idler.noteKey();
		});
		// A file that has been read already needs no frame to say so.
		while (progress.advance());
		draw();
		idler.noteKey();
	});
}
