import {Box, Text} from 'ink';
import SelectInput from 'ink-select-input';
import {type Look, paint} from '../../terminal/paint.ts';
import {TextBlock} from '../../terminal/text-block.tsx';
import type {MenuFrame} from './frame.ts';

/**
 * The reducer moves the selection, not ink-select-input, whose own key handling loses keys that arrive together.
 * It takes a selection only as it mounts, hence its `key`.
 */
export function Menu({menu: {title, labels, cursor, left, top, width, box}, look}: {menu: MenuFrame; look: Look}) {
	return (
		<Box position="absolute" marginLeft={left} marginTop={top}>
			<TextBlock lines={box} width={width} height={box.length} />
			<Box position="absolute" marginLeft={2} marginTop={1} width={width - 4}>
				<SelectInput
					key={`${title} ${cursor}`}
					items={labels.map(label => ({label, value: label}))}
					initialIndex={cursor}
					isFocused={false}
					indicatorComponent={({isSelected}) => (
						<Text>{paint([{text: isSelected ? '❯ ' : '  ', tone: 'accent'}], look)}</Text>
					)}
					itemComponent={({label, isSelected}) => (
						<Text>{paint([{text: label}], look, isSelected ? 'focused' : undefined)}</Text>
					)}
				/>
			</Box>
		</Box>
	);
}
