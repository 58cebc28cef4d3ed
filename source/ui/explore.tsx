import {fstatSync} from 'node:fs';
import {Follower} from '../follow.ts';
import type {LogFile} from '../log/log-file.ts';
import type {Reading} from '../open.ts';
import {warn} from '../present/row.ts';
import {searchIndexOf} from '../query/search/search.ts';
import {lookOf} from '../terminal/paint.ts';
import {coalesce, openScreen} from '../terminal/screen.ts';
import {App} from './drawing/app.tsx';
import {collectOnce} from './effects/collect.ts';
import {copy, save} from './effects/deliver.ts';
import {edit} from './effects/editor.ts';
import {type Host, Session} from './session.ts';

/** While the log changes, frames are this many milliseconds apart or more, and take at most a sixth of the time. */
const calmestRedraw = 100;
const restPerFrame = 5;
const indexSlice = 8;
/** Keys wait for a file of up to this size, which is read in about half a second. */
const smallBytes = 64e6;
/** In milliseconds. A pipe that is still open after this long is taken for a live run. */
const shortPipe = 400;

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

/** Only what was there at the start counts as loading. A live log that falls behind for a moment does not. */
function progressOf(follower: Follower): Host['log'] {
	const opened = Date.now();
	let loaded: Reading | undefined;
	return () => {
		const {reading} = follower;
		const {trace, file} = reading;
		const mayEndSoon = file.spool?.isFilling === true && Date.now() - opened < shortPipe;
		if (!follower.isLoading && !mayEndSoon) loaded = reading;
		if (loaded === reading) return {trace, loading: undefined};
		return {trace, loading: reading.progress, holdsKeys: fstatSync(file.fd).size <= smallBytes};
	};
}

function run(follower: Follower, isRevealing: boolean): Promise<void> {
	return new Promise(resolve => {
		const screen = openScreen();
		const log = progressOf(follower);
		let isOpen = true;
		let timer: NodeJS.Timeout | undefined;
		let nextRedraw = 0;
		let isLoading = true;

		function quit() {
			isOpen = false;
			clearTimeout(timer);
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

		// Idle moments get the search index ready, so that the first `/` is as quick as any other.
		const prepareSearch = coalesce(() => {
			if (!isOpen || follower.isLoading) return;
			if (searchIndexOf(follower.reading.trace).update(Date.now() + indexSlice)) collectOnce();
			else prepareSearch();
		});

		function draw() {
			if (!isOpen) return;
			const started = Date.now();
			isLoading = log().loading !== undefined;
			const frame = session.frame();
			screen.show(<App frame={frame} />);
			nextRedraw = Date.now() + Math.max(calmestRedraw, (Date.now() - started) * restPerFrame);
			if (isLoading) redrawCalmly();
			if (frame.isBusy) redraw();
			else prepareSearch();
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

		const session = new Session({look: lookOf(process.env), size: screen.size, log, perform, redraw}, isRevealing);
		follower.onChange = () => {
			if (follower.error) quit();
			else if (isLoading && log().loading === undefined) redraw();
			else redrawCalmly();
		};
		screen.onResize(redraw);
		screen.onKey(key => {
			if (isOpen) session.press(key);
			redraw();
		});
		draw();
	});
}
