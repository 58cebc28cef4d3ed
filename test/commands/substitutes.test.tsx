import {Box, Text} from 'ink';
import {render} from 'ink-testing-library';
import {expect, test, vi} from 'vitest';
import {tokenize} from '../../source/terminal/substitutes/ansi-tokenize.ts';
import stringWidth from '../../source/terminal/substitutes/string-width.ts';

vi.mock('../../source/terminal/substitutes/ansi-tokenize.ts', {spy: true});
vi.mock('../../source/terminal/substitutes/string-width.ts', {spy: true});

test('Ink runs on the same substitutes in the tests as in the bundle', () => {
	const {lastFrame} = render(
		<Box>
			<Text>層 wide</Text>
		</Box>,
	);
	expect(lastFrame()).toBe('層 wide');
	expect(tokenize).toHaveBeenCalledWith('層 wide');
	expect(stringWidth).toHaveBeenCalledWith('層 wide');
});
