import {Box} from 'ink';
import {TextBlock} from '../../terminal/text-block.tsx';
import type {Frame} from './frame.ts';
import {Menu} from './menu.tsx';

export function App({frame: {columns, look, header, bands, footer, menu}}: {frame: Frame}) {
	return (
		<Box flexDirection="column" width={columns}>
			<TextBlock lines={header} width={columns} height={header.length} />
			{bands.map(band => (
				<Box key={band.map(({id}) => id).join()}>
					{band.map(({id, lines, width, height}) => (
						<TextBlock key={id} lines={lines} width={width} height={height} />
					))}
				</Box>
			))}
			<TextBlock lines={footer} width={columns} height={footer.length} />
			{menu && <Menu menu={menu} look={look} />}
		</Box>
	);
}
