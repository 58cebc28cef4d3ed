import {Follower} from '../follow.ts';
import {reasonOf} from '../log/input-error.ts';
import type {LogFile} from '../log/log-file.ts';
import type {Reading} from '../open.ts';
import {bad, dim, good, spans, warn} from '../present/row.ts';
import {size} from '../present/words.ts';
import {searchIndexOf} from '../query/search/search.ts';
import type {Line} from '../terminal/cells.ts';
import {sendToClipboard} from '../terminal/clipboard.ts';
import {lookOf} from '../terminal/paint.ts';
import {coalesce, openScreen, type Screen} from '../terminal/screen.ts';
import {App} from './drawing/app.tsx';
import {collectOnce} from './effects/collect.ts';
import {saveAsNew} from './effects/save.ts';
import {Session} from './session.ts';
import type {Effect} from './state.ts';

/** While the log changes, frames are at least this many milliseconds apart, and take at most a sixth of the time. */
const calmestRedraw = 100;
const indexSlice = 8;

/** Runs the explorer until the user quits. If a pipe is still open then, it returns the reading, which must be finished. */
export async function explore(file: LogFile, isRevealing: boolean): Promise<Reading | undefined> {
	const follower = new Follower(file);
	if (!follower.error) await run(follower, isRevealing);
	follower.stop();
	const {spool} = file;
	const isPipeOpen = spool?.isPipe && spool.isFilling;
	if (isPipeOpen)
		console.error(
			'tftrace: Still reading the pipe, since closing it would kill Terraform in mid-run. The summary follows when it ends.',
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
		let isOpen = true;
		let timer: NodeJS.Timeout | undefined;
		let nextRedraw = 0;
		const quit = () => {
			isOpen = false;
			clearTimeout(timer);
			screen.close();
			resolve();
		};
		const session = new Session(
			{
				look: lookOf(process.env),
				size: screen.size,
				log: () => ({
					trace: follower.reading.trace,
					loading: follower.isLoading ? follower.reading.progress : undefined,
				}),
				perform: effect => (effect.kind === 'quit' ? void quit() : perform(effect, screen, redraw)),
			},
			isRevealing,
		);
		// Idle moments get the search index ready, so that the first `/` is as quick as any other.
		const prepareSearch = coalesce(() => {
			if (!isOpen || follower.isLoading) return;
			if (searchIndexOf(follower.reading.trace).update(Date.now() + indexSlice)) void collectOnce();
			else prepareSearch();
		});
		const draw = () => {
			if (!isOpen) return;
			const started = Date.now();
			const frame = session.frame();
			screen.show(<App frame={frame} />);
			nextRedraw = Date.now() + Math.max(calmestRedraw, (Date.now() - started) * 5);
			if (frame.isBusy) redraw();
			else prepareSearch();
		};
		const redraw = coalesce(draw);
		let wasLoading = follower.isLoading;
		follower.onChange = () => {
			if (follower.error) return quit();
			if (wasLoading && !follower.isLoading && !follower.reading.trace.isLive) redraw();
			wasLoading = follower.isLoading;
			timer ??= setTimeout(
				() => {
					timer = undefined;
					redraw();
				},
				Math.max(0, nextRedraw - Date.now()),
			);
		};
		screen.onResize(redraw);
		screen.onKey(key => {
			if (isOpen) session.press(key);
			redraw();
		});
		draw();
	});
}

function perform(effect: Exclude<Effect, {kind: 'quit'}>, screen: Screen, redraw: () => void): Line | undefined {
	const bytes = size(Buffer.byteLength(effect.text));
	if (effect.kind === 'show') return void screen.showPlain(effect.text, redraw);
	if (effect.kind === 'save') {
		try {
			return spans(good(`Saved ${bytes} to `), saveAsNew(effect.name, effect.text));
		} catch (error) {
			return spans(bad(`Cannot save ${effect.name}: ${reasonOf(error)}.`), dim(' V shows the text.'));
		}
	}
	const {advice} = sendToClipboard(effect.text, screen.write);
	return advice
		? spans(good(`Sent ${bytes}`), dim('; V shows it. '), warn(advice))
		: spans(good(`Sent ${bytes} to your terminal's clipboard.`), dim(' Not there? V shows it to select.'));
}
