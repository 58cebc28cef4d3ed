import {writeFile} from 'node:fs/promises';
import {bundle} from './build/bundle.ts';
import {noticesFor} from './build/notices.ts';

const metafile = await bundle('cli.tsx', 'dist/tftrace.mjs');
await writeFile('dist/NOTICES.txt', noticesFor(metafile));
