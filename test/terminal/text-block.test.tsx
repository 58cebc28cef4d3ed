import {Box} from 'ink';
import {render} from 'ink-testing-library';
import {expect, test} from 'vitest';
import {TextBlock} from '../../source/terminal/text-block.tsx';

const beside = (lines: string[]) => (
	<Box>
		<TextBlock lines={lines} width={6} height={2} />
		<TextBlock lines={['|', '|']} width={1} height={2} />
	</Box>
);

test('keeps its size whatever its lines, and shows new ones', () => {
	const {lastFrame, rerender, unmount} = render(beside(['日本', '\x1B[31mred\x1B[39m', 'too many']));
	expect(lastFrame()).toBe('日本  |\n\x1B[31mred\x1B[m   |');
	rerender(beside(['single']));
	expect(lastFrame()).toBe('single|\n      |');
	unmount();
});
