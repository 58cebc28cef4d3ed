import '../../source/terminal/no-devtools.ts';
// A small program on the terminal layer, which the tests bundle as the real one is bundled and run in a real terminal.
import {readFileSync} from 'node:fs';
import {Box, Text} from 'ink';
import SelectInput from 'ink-select-input';
import {cutEnd, type Line, padLine} from '../../source/terminal/cells.ts';
import {sendToClipboard} from '../../source/terminal/clipboard.ts';
import {lookOf, paint} from '../../source/terminal/paint.ts';
import {coalesce, openScreen} from '../../source/terminal/screen.ts';
import {TextBlock} from '../../source/terminal/text-block.tsx';

const look = lookOf(process.env);
const screen = openScreen();
const state = {selected: 0, frames: 0, note: 'ready', hasMenu: false, isBroken: false};
const menu = ['chain', 'address'].map(label => ({label, value: label}));

function Pane({width, height}: {width: number; height: number}) {
	if (state.isBroken) throw new Error('broken pane');
	const lines = Array.from({length: height - 2}, (_, row) => {
		const line: Line = [{text: '✔ ', tone: 'good'}, {text: `row ${row} `}, {text: '日本語', tone: 'dim'}];
		return paint(padLine(cutEnd(line, width - 2), width - 2), look, row === state.selected ? 'focused' : undefined);
	});
	return (
		<Box borderStyle="round">
			<TextBlock lines={lines} width={width - 2} height={height - 2} />
		</Box>
	);
}

const redraw = coalesce(() => {
	const {columns, rows} = screen.size();
	state.frames++;
	screen.show(
		<Box flexDirection="column" height={rows}>
			<Text>
				{columns}x{rows} pid {process.pid} frame {state.frames} selected {state.selected} {state.note}
			</Text>
			<Box>
				{[0, 1, 2].map(pane => (
					<Pane key={pane} width={Math.floor(columns / 3)} height={rows - 1} />
				))}
			</Box>
			{state.hasMenu && (
				<Box position="absolute" marginTop={2} marginLeft={20}>
					<SelectInput items={menu} isFocused={false} />
				</Box>
			)}
		</Box>,
	);
});

screen.onResize(redraw);
screen.onKey(({name}) => {
	if (name === 'q' || name === 'ctrl-c') screen.close();
	if (name === 'j') state.selected++;
	if (name === 'm') state.hasMenu = true;
	if (name === 'b') state.isBroken = true;
	if (name === 'x') throw new Error('broken handler');
	if (name === 'y') {
		const {advice = 'no advice'} = sendToClipboard(readFileSync(process.argv[2] ?? '', 'utf8'), screen.write);
		state.note = `sent: ${advice}`;
	}
	if (name === 'p') {
		screen.showPlain('word '.repeat(60), () => {
			state.note = 'back';
			redraw();
		});
	}
	redraw();
});
redraw();
