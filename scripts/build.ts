import {readFile, rename, writeFile} from 'node:fs/promises';
import {asAscii, bundle} from './build/bundle.ts';
import {asComment, noticesFor} from './build/notices.ts';

// Renamed into place, so that nothing ever runs half a bundle.
const draft = `dist/draft-${process.pid}.mjs`;
const notices = noticesFor(await bundle('cli.tsx', draft));
// The bundle is often copied to a server alone, and the licences must go with it.
await writeFile(
	draft,
	asAscii(await readFile(draft, 'utf8')) + asComment(`tftrace\n\n${await readFile('LICENSE', 'utf8')}\n${notices}`),
);
await rename(draft, 'dist/tftrace.mjs');
await writeFile('dist/NOTICES.txt', notices);
