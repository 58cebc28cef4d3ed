import {Box, Transform} from 'ink';

type Props = {
	/** Painted lines, none wider than `width`. Lines past `height` are left out. */
	lines: readonly string[];
	width: number;
	height: number;
};

/**
 * Ink sanitises, measures and caches for ever each text that it lays out. Here it lays out a blank column that never
 * changes, and the real lines take its place on their way to the output.
 */
export function TextBlock({lines, width, height}: Props) {
	if (width <= 0 || height <= 0) return null;
	return (
		<Box width={width} height={height} flexShrink={0}>
			<Transform transform={(_blank, row) => lines[row] ?? ''}>{`${' \n'.repeat(height - 1)} `}</Transform>
		</Box>
	);
}
